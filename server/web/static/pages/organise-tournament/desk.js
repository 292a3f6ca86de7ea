// @ts-check
// The way to the results desk, which is a referee's. It takes a referee's link that this browser holds.

import { askInDialog } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { seatOf } from "../../joining/arriving.js";
import { refereeName } from "../../joining/gatherings.js";
import { issuedTo, REVOKED } from "../../joining/issued.js";
import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { keyring, withToken } from "../../lib/tokens.js";
import setup from "../../organising/strings/setup.js";
import words from "../../tournament/strings.js";
import t from "./strings/rounds.js";

/** @import { TournamentEditor } from "./editor.js" */
/** @import { View } from "../../tournament/view.js" */
/** @typedef {{ token: string, id: string, name: string }} HeldLink */

const UNKNOWN_TOKEN = 401;

/** @param {TournamentEditor} editor */
export async function openDesk(editor) {
  const held = await refereesLinks(editor.view);
  if (!held.length) return offerNewReferee(editor);
  if (held.length === 1) return goToDesk(editor, held[0].token);
  const wanted = { id: "" };
  const choices = held.map(({ id, name }) => [id, name]);
  const content = fieldsOf(wanted).choice("id", t.whoIsAtTheDesk, choices, { hint: t.aboutTheDesk });
  const run = () => goToDesk(editor, (held.find(({ id }) => id === wanted.id) ?? held[0]).token);
  await askInDialog(words.desk, content, t.openDesk, run);
}

/**
 * Those that still work, with the one that was last used first.
 * @param {View} view
 * @returns {Promise<HeldLink[]>}
 */
async function refereesLinks({ tournament, referees }) {
  const taken = keyring.seats.filter(({ scope }) => scope === tournament.id).map(({ token }) => token);
  const issued = referees.map(({ id }) => issuedTo(tournament.id, id));
  const tokens = [...new Set([...taken, ...issued])].filter((token) => token && token !== REVOKED);
  const links = tokens.map(async (token) => {
    const seat = await seatOf(token).catch((problem) => {
      if (problem.status !== UNKNOWN_TOKEN) throw problem;
    });
    return seat?.role === "referee" ? [{ token, id: seat.holder.id, name: refereeName(seat.holder) }] : [];
  });
  return (await Promise.all(links)).flat();
}

/**
 * A new referee ends nobody's link, as reissuing one would.
 * @param {TournamentEditor} editor
 */
async function offerNewReferee(editor) {
  const referee = { name: t.deskReferee };
  const content = [
    notice("warn", t.noRefereeHere),
    fieldsOf(referee).text(
      "name",
      setup.refereeName,
      /** @type {any} */ ({ required: true, hint: t.aboutTheDesk }),
    ),
    h("p.small.muted", t.orBorrowALink),
  ];
  const { takenIds, view } = editor;
  await askInDialog(words.desk, content, t.addAndOpenDesk, async () => {
    const [id] = await makeIds("referee", [referee.name], takenIds);
    const { tokens } = await editor.write("referees", { ...referee, id }, view.seq);
    goToDesk(editor, tokens[id]);
  });
}

/**
 * @param {TournamentEditor} editor
 * @param {string} token
 */
function goToDesk({ path, view }, token) {
  keyring.addSeat(view.tournament.id, token);
  location.assign(withToken(`${path}/desk`, token));
}
