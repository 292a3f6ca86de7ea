// @ts-check
// Who plays in which rounds: withdrawing and returning, sitting out, keeping two apart, and removing.

import { actionButton, askInDialog, objection } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { fieldsOf } from "../../forms/fields.js";
import { badge, confirmed } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { own } from "../../match/reading.js";
import { SYSTEMS } from "../../organising/systems.js";
import words from "../../tournament/strings.js";
import { teamName } from "../../tournament/view.js";
import { seated } from "./draft.js";
import t from "./strings/teams.js";

/** @import { Team } from "server" */
/** @import { TournamentEditor } from "./editor.js" */
/** @import { View } from "../../tournament/view.js" */

/** How many rounds ahead are offered while the last is not known. */
const OPEN_ROUNDS = 8;

/**
 * @param {View} view
 * @param {Team} team
 */
export function attendanceBadge(view, { id }) {
  if (view.withdrawn.includes(id)) return badge(null, words.withdrawn);
  const rounds = roundsMissed(view, id);
  return rounds.length > 0 && badge("warn", t.sitsOut(listOf(rounds), rounds.length));
}

/**
 * @param {TournamentEditor} editor
 * @param {Team} team
 */
export function attendanceButtons(editor, team) {
  /** @type {View} */
  const view = editor.view;
  const [commit, name, body] = [editor.committer(), nameOf(team), { team: team.id }];

  async function withdraw() {
    if (await confirmed(t.withdrawing(name), t.withdrawWarning, t.withdraw))
      await commit("withdrawals", body);
  }
  async function remove() {
    if (await confirmed(t.removing(name), t.removeWarning, t.remove)) await commit("removals", body);
  }
  const whileIn = [
    editor.hasRoundsLeft && actionButton(t.sitOut, () => sitOut(editor, team), "small"),
    actionButton(t.withdraw, withdraw, "small"),
  ];
  return [
    view.withdrawn.includes(team.id)
      ? actionButton(t.bringBack, () => commit("returns", body), "small")
      : whileIn,
    !hasPlace(view, team.id) && actionButton(t.remove, remove, "small quiet danger"),
  ];
}

/** @param {TournamentEditor} editor */
export function keepApartButton(editor) {
  const isOfUse =
    editor.takesEntries && !SYSTEMS[/** @type {View} */ (editor.view).tournament.system].isScheduled;
  return isOfUse && editor.view.teams.length > 2 && actionButton(t.keepApart, () => keepApart(editor));
}

/** @param {TournamentEditor} editor */
export function separationsSection(editor) {
  /** @type {View} */
  const view = editor.view;
  const commit = editor.committer();
  const rows = view.separations.map((teams) => {
    const lift = () => commit("separations", { teams, apart: false });
    const names = t.both(...teams.map((id) => teamName(view, id)));
    return entry(names, [], !editor.isReadOnly && actionButton(t.letMeet, lift, "small"));
  });
  return (
    rows.length > 0 &&
    h("section", { "aria-label": t.keptApart }, h("h3.eyebrow", t.keptApart), entryList(rows))
  );
}

/** @param {TournamentEditor} editor */
function keepApart(editor) {
  const wanted = { one: undefined, other: undefined };
  const teams = [
    [undefined, ""],
    ...editor.view.teams.map((/** @type {Team} */ team) => [team.id, nameOf(team)]),
  ];
  const { choice } = fieldsOf(wanted);
  const lists = ["one", "other"].map((key) => choice(key, t[key], teams, { required: true }));
  const commit = editor.committer();
  return askInDialog(t.keepApart, [h("p", t.aboutKeepingApart), lists], t.keepApartNow, () => {
    if (wanted.one === wanted.other) throw objection(t.twoTeams);
    return commit("separations", { teams: [wanted.one, wanted.other] });
  });
}

/**
 * @param {TournamentEditor} editor
 * @param {Team} team
 */
async function sitOut(editor, team) {
  await editor.read();
  /** @type {View} */
  const view = editor.view;
  const [paired, missed] = [view.pairings.length, roundsMissed(view, team.id)];
  const last = view.rounds ?? Math.max(paired + OPEN_ROUNDS, ...missed);
  const ticked = Object.fromEntries(missed.map((number) => [number, true]));
  const boxes = Array.from({ length: last - paired }, (_, index) =>
    fieldsOf(ticked).check(String(paired + 1 + index), words.round(paired + 1 + index)),
  );
  const hasBracket = view.top_cut || SYSTEMS[view.tournament.system].isBracket;
  const content = [h("p", t.aboutSittingOut, hasBracket && t.outOfTheBracket), h(".round-choices", boxes)];
  const commit = editor.committer();
  const run = () => commit("absences", { team: team.id, rounds: Object.keys(ticked).map(Number) });
  await askInDialog(t.sittingOut(nameOf(team)), content, t.save, run);
}

/**
 * Of those that are yet to be paired.
 * @param {View} view
 * @param {string} team
 * @returns {number[]}
 */
function roundsMissed({ absences, pairings }, team) {
  return (own(absences, team) ?? []).filter((/** @type {number} */ number) => number > pairings.length);
}

/**
 * A schedule holds a place even for a team that has only sat out.
 * @param {View} view
 * @param {string} team
 */
function hasPlace({ pairings: rounds, tournament, standings }, team) {
  const { isScheduled } = SYSTEMS[tournament.system];
  const placed = rounds.flatMap(({ pairings, byes, absent }) => [
    ...seated(pairings),
    ...byes,
    ...(isScheduled ? absent : []),
  ]);
  return [...placed, ...(standings.bracket?.seeds ?? [])].includes(team);
}
