// @ts-check
// The next round, shown and mended before it is published.

import { actionForm, objection } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { Problem } from "../../lib/api.js";
import { notice, openDialog, toast } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { listOf } from "../../lib/language.js";
import { untilClosed } from "../../lib/waiting.js";
import { own } from "../../match/reading.js";
import { keepUnsaved, unsaved } from "../../organising/unsaved.js";
import words from "../../tournament/strings.js";
import { teamName } from "../../tournament/view.js";
import { checkedWrite } from "./checked-write.js";
import { RoundDraft, seated } from "./draft.js";
import { tableNames, tablesOf } from "./progress.js";
import { Seating } from "./seating.js";
import t from "./strings/rounds.js";

/** @import { Meeting } from "server" */
/** @import { TournamentEditor } from "./editor.js" */
/** @import { View } from "../../tournament/view.js" */

/**
 * The organiser's changes outlast the dialog and a reload. With `cut`, the round begins the top cut early.
 * @param {TournamentEditor} editor
 * @param {number} number
 * @param {{ cut?: boolean }} [options]
 */
export async function previewRound(editor, number, options = {}) {
  /** @param {View} view */
  const overtaken = (view) => whyNotAfter(view, number - 1);
  await editor.read();
  const obstacle = overtaken(editor.view);
  if (obstacle) return editor.giveUp(obstacle);

  const shelf = `round:${editor.path}:${number}:${Boolean(options.cut)}`;
  const ask = (/** @type {object} */ body) => editor.api.post(`${editor.path}/rounds/previews`, body);
  const draft = new RoundDraft(ask, { ...options }, unsaved(shelf));
  const renew = () => draft.renew(() => blankProposal(editor.view));
  await renew();
  const restored = draft.isChanged && draft.pairings;

  const seating = new Seating(editor, draft, move);
  const [about, remarks, news] = [h(".about.small.muted"), h(".remarks"), h("p.unseen", { role: "status" })];
  const despite = fieldsOf(draft.options).check("despite_disputes", t.despiteDisputes, {
    onchange: () => renew().then(draw, report),
  });
  const undo = h("button", { type: "button", onclick: () => move(() => draft.undo()) }, t.undo);
  const reset = h("button", { type: "button", onclick: () => move(() => draft.reset()) }, t.reset);
  const send = checkedWrite(editor, "rounds", { overtaken, prepare });
  const form = actionForm([about, seating.element, remarks, despite, news], { label: t.lookAgain, run });
  const publish = form.querySelector(".actions button");
  publish.after(undo, reset);
  const dialog = openDialog(options.cut ? t.beginCut : t.pair(number), form);
  dialog.classList.add("preview");
  draw();
  publish.focus();
  await untilClosed(dialog);

  function draw() {
    const { proposal, refusal } = draft;
    seating.draw();
    fill(about, proposal && introduction(editor.view, draft));
    fill(
      remarks,
      remarksOn(editor.view, draft),
      proposal && restored === draft.pairings && notice(null, t.restored),
    );
    despite.hidden = !(draft.options.despite_disputes || refusal?.objection === "results_disputed");
    publish.textContent = proposal ? t.publish(number) : t.lookAgain;
    undo.hidden = reset.hidden = !proposal;
    undo.disabled = !draft.canUndo;
    reset.disabled = !draft.isChanged;
    if (proposal) keepUnsaved(shelf, draft.isChanged ? draft.pairings : null);
  }

  /** @param {() => void} [change] */
  function move(change) {
    if (change && !form.ariaBusy) {
      const before = draft.pairings;
      change();
      fill(form.querySelector(".trouble"));
      news.textContent = changesIn(editor.view, before, draft.pairings);
      draft.check().then(draw, report);
    }
    draw();
    if (document.activeElement?.matches(":disabled")) publish.focus();
  }

  /** @param {unknown} error */
  function report(error) {
    if (!(error instanceof Problem)) throw error;
    fill(remarks, notice("warn", t.notChecked(error.message)));
  }

  /** A match's result can change with no event in the tournament's record, so `after` alone is not enough. */
  async function prepare() {
    const [seen, wasShown] = [draft.gist, draft.proposal !== null];
    await renew();
    draw();
    if (draft.refusal || !draft.proposal || !wasShown) return null;
    if (draft.gist !== seen) throw objection(draft.isChanged ? t.changedUnderYours : t.changedMeanwhile);
    return { body: draft.body, after: draft.proposal.seq };
  }

  async function run() {
    if (!(await send())) return;
    dialog.close();
    const paired = editor.view.pairings[number - 1];
    keepUnsaved(shelf, null);
    if (paired && draft.proposal && String(seated(paired.pairings)) !== String(seated(draft.pairings)))
      toast("warn", t.notAsShown(number));
  }
}

/**
 * Why nothing can follow round `last` any more, if that is so.
 * @param {View} view
 * @param {number} last
 * @returns {string | null}
 */
export function whyNotAfter({ pairings, rounds }, last) {
  if (pairings.length > last) return t.pairedAlready(pairings.length);
  if (pairings.length < last) return t.takenBackAlready(last);
  return rounds === last ? t.closedAlready : null;
}

/**
 * Everybody who is due, in the table's order, to be paired by hand.
 * @param {View} view
 */
function blankProposal({ seq, standings, absences, pairings }) {
  const teams = standings.rows.filter(({ withdrawn }) => !withdrawn).map(({ team }) => team);
  const absent = teams.filter((team) => own(absences, team)?.includes(pairings.length + 1));
  const byes = teams.filter((team) => !absent.includes(team));
  return { seq, pairings: [], byes, absent, knockout: false, can_swap: true };
}

/**
 * @param {View} view
 * @param {RoundDraft} draft
 */
function introduction(view, { proposal, pairings, byes }) {
  const absent = (proposal?.absent ?? []).map((team) => teamName(view, team));
  return [
    h(
      "p",
      t.teamsInIt(2 * pairings.length + byes.length),
      // Its seat comes last, and may be out of sight.
      byes.length === 1 && t.hasTheBye(teamName(view, byes[0])),
      absent.length > 0 && t.sittingOut(listOf(absent)),
    ),
    h("p", proposal?.can_swap ? t.howToSwap : t.howToSwapFixed, h("span.keys", t.byKeyboard)),
  ];
}

/**
 * @param {View} view
 * @param {RoundDraft} draft
 */
function remarksOn(view, { proposal, refusal, warnings }) {
  const { outstanding, disputed } = tablesOf(view);
  /** @type {Record<string, () => unknown>} The server's own words for these are for programs, or lack tables. */
  const reworded = {
    matches_unfinished: () => [t.unfinished, tableNames(view, outstanding)],
    results_disputed: () => [t.disputedFirst, tableNames(view, disputed)],
    no_cut_to_make: () => t.noCut,
  };
  const said = warnings.map(({ kind, teams = [] }) =>
    t.warnings[kind](...teams.map((team) => teamName(view, team))),
  );
  if (proposal?.can_swap && !proposal.pairings.length) said.unshift(t.onlyByHand);
  return [
    refusal && notice("bad", reworded[refusal.objection ?? ""]?.() ?? refusal.message),
    said.length > 0 &&
      notice(
        "warn",
        said.map((line) => h("p", line)),
      ),
  ];
}

/**
 * For a screen reader.
 * @param {View} view
 * @param {Meeting[]} before
 * @param {Meeting[]} after
 */
function changesIn(view, before, after) {
  const lines = after.map(({ red, blue }, index) => {
    const isNew = red !== before[index]?.red || blue !== before[index]?.blue;
    return (
      isNew && `${words.tableNumber(index + 1)} ${words.versus(teamName(view, red), teamName(view, blue))}`
    );
  });
  return listOf(lines.filter(Boolean));
}
