// @ts-check
// Counting a match from elsewhere in place of a pairing's own, or going back to one that its teams had before.

import { askInDialog } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { notice, openDialog } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import { titleOf } from "../../match/reading.js";
import { readMatches } from "../../tournament/board.js";
import { teamName } from "../../tournament/view.js";
import t from "./strings.js";

/** @import { MatchPage, ShownPairing, ShownRound, TournamentMatch, UnpairedRound } from "server" */
/** @typedef {{ id: string, label: string, private?: boolean, red?: string }} Candidate One that has counted has its `red`. */

const MOST_LISTED = 200;

/**
 * @param {any} editor A TournamentEditor.
 * @param {number} round
 * @param {ShownPairing} pairing
 */
export async function attach(editor, round, pairing) {
  const teams = [pairing.red, pairing.blue];
  await editor.read();
  const candidates = await candidatesFor(editor, teams);
  if (!candidates.length) {
    openDialog(t.attach, h("p.muted", t.aboutAttaching), notice("warn", t.nothingToAttach));
    return;
  }
  /** @type {{ round: number, match?: string, red?: string }} */
  const wanted = { round };
  const fields = fieldsOf(wanted);
  const details = h(".stack");

  function changed() {
    const { red, private: isPrivate } = candidates.find(({ id }) => id === wanted.match) ?? {};
    const sides = (red ? [red] : teams).map((team) => [team, teamName(editor.view, team)]);
    const privacy = editor.view.tournament.private
      ? !isPrivate && !red && t.becomesPrivate
      : isPrivate && t.staysPrivate;
    fill(details, fields.choice("red", t.whoWasRed, sides), privacy && notice("warn", privacy));
  }

  const choices = candidates.map(({ id, label }) => [id, label]);
  const content = [
    h("p.muted", t.aboutAttaching),
    fields.choice("match", t.match, choices, { changed }),
    details,
    pairing.reported && notice("warn", t.replacesSlip),
  ];
  const commit = editor.committer();
  changed();
  await askInDialog(t.attach, content, t.attachNow, () =>
    commit("attachments", { ...wanted, blue: teams.find((team) => team !== wanted.red) }),
  );
}

/**
 * @param {any} editor
 * @param {string[]} teams
 * @returns {Promise<Candidate[]>}
 */
async function candidatesFor({ api, path, view }, teams) {
  /** @type {[TournamentMatch[], MatchPage]} */
  const [own, page] = await Promise.all([
    readMatches(api, path),
    api.get("/matches", { limit: MOST_LISTED }),
  ]);
  /** @type {(rounds: ShownRound[]) => unknown[]} */
  const idsIn = (rounds) => rounds.flatMap(({ pairings }) => pairings.map(({ match }) => match));
  const seated = idsIn(view.pairings);
  const takenBack = idsIn(view.unpaired.map((/** @type {UnpairedRound} */ { round }) => round));
  const former = own.filter(
    ({ id, red, blue }) => !seated.includes(id) && teams.includes(red) && teams.includes(blue),
  );
  const outside = page.matches.filter(
    ({ tournament, origin, scenario }) => !tournament && !origin && scenario === view.tournament.scenario,
  );
  return [
    ...former.map((match) => ({
      ...match,
      label: t[takenBack.includes(match.id) ? "takenBack" : "countedBefore"](
        titleOf({ ...view.tournament, ...match }),
      ),
    })),
    ...outside.map((match) => ({ ...match, label: `${titleOf(match)} · ${dateAndTime(match.created_at)}` })),
  ];
}
