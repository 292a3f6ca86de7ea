// @ts-check
// Taking rounds back, and deciding a place in the bracket that a changed result has put in question.

import { actionButton, askInDialog, objection } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { badge, notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { teamName } from "../../tournament/view.js";
import { checkedWrite } from "./checked-write.js";
import { tableNames, tablesOf } from "./progress.js";
import t from "./strings/rounds.js";

/** @import { Overturned } from "server" */
/** @import { TournamentEditor } from "./editor.js" */
/** @import { View } from "../../tournament/view.js" */
/** @import { Table } from "./progress.js" */

/**
 * Takes back round `first` and any after it, latest first.
 * @param {TournamentEditor} editor
 * @param {number} first
 */
export async function takeBack(editor, first) {
  const { pairings, unpaired } = /** @type {View} */ (editor.view);
  const last = pairings.length;
  /** @type {(number: number) => (view: View) => string | null} */
  const overtaken = (number) => (view) => {
    if (view.unpaired.length !== unpaired.length + last - number) return t.takenBackAlready(number);
    return view.pairings.length > number ? t.pairedAlready(view.pairings.length) : null;
  };
  await editor.read();
  const tooLate = overtaken(last)(editor.view);
  if (tooLate) return editor.giveUp(tooLate);

  const wanted = { reason: "" };
  const losses = h("div");
  /** @type {string[]} */
  let named = [];

  /**
   * Returns the tables, and whether the organiser had been told of them all.
   * @param {View} view
   */
  function namePlayed(view) {
    const played = tablesOf(view).all.filter(
      (table) => table.round >= first && (table.has_play || hasSlip(table)),
    );
    const before = named;
    named = played.map(({ round, table }) => `${round}.${table}`);
    const list = tableNames(view, played, (table) => badge(null, hasSlip(table) ? t.hasSlip : t.hasPlay));
    fill(
      losses,
      played.length ? notice("warn", t.wouldBeLost(played.length), list) : h("p", t.nothingPlayed),
    );
    return { played, wasTold: named.every((each) => before.includes(each)) };
  }

  /** @param {View} view */
  function prepare(view) {
    const { played, wasTold } = namePlayed(view);
    if (!wasTold) throw objection(t.morePlay);
    const despite_play = played.some(({ round }) => round === view.pairings.length);
    return { body: { ...wanted, despite_play }, after: view.seq };
  }

  const writes = Array.from({ length: last - first + 1 }, (_, done) =>
    checkedWrite(editor, "unpairings", {
      overtaken: overtaken(last - done),
      prepare,
      races: ["round_has_play"],
    }),
  );
  async function run() {
    for (; writes.length; writes.shift()) await writes[0]();
  }

  namePlayed(editor.view);
  const content = [h("p", t.aboutTakingBack), losses, reasonField(wanted)];
  await askInDialog(t.takeBack(first, last), content, t.takeBackNow, run);
}

/**
 * A notice for each place that waits on the organiser's word.
 * @param {TournamentEditor} editor
 */
export function overturnedNotices(editor) {
  /** @type {View} */
  const view = editor.view;
  const open = (view.standings.bracket?.overturned ?? []).filter(({ upheld }) => !upheld);
  return open.map((place) => {
    const [team, instead] = [place.team, place.instead].map((id) => teamName(view, id));
    const choices = h(
      ".row",
      actionButton(t.uphold(team), () => uphold(editor, place)),
      actionButton(t.takeBack(place.round, view.pairings.length), () => takeBack(editor, place.round)),
    );
    const text = h("p", t.overturned(team, instead, place.round));
    return notice("bad", h(".stack.overturned", h("b", t.yourDecision), text, !editor.isReadOnly && choices));
  });
}

/**
 * @param {TournamentEditor} editor
 * @param {Overturned} place
 */
function uphold(editor, { round, team, instead }) {
  const wanted = { round, team };
  const names = [team, instead].map((id) => teamName(editor.view, id));
  const content = [h("p", t.aboutUpholding(...names)), reasonField(wanted)];
  const commit = editor.committer();
  return askInDialog(t.uphold(names[0]), content, t.upholdNow, () => commit("advances", wanted));
}

/** @param {object} wanted */
const reasonField = (wanted) =>
  fieldsOf(wanted).text("reason", t.reason, /** @type {any} */ ({ required: true, hint: t.aboutReason }));
/** @param {Table} table */
const hasSlip = ({ reported, reports }) => reported || reports.length > 0;
