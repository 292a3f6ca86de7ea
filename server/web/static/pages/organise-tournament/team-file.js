// @ts-check
// Entering a tournament's teams from a roster file. Reading it again enters nobody twice.

import { askInDialog, linesNotice } from "../../forms/actions.js";
import { makeIds } from "../../forms/ids.js";
import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { keepUnsaved, unsaved } from "../../organising/unsaved.js";
import { lastingIds, namesakes, withIds } from "../../roster/identities.js";
import { withRosterFile } from "../../roster/overlay.js";
import roster from "../../roster/strings.js";
import t from "./strings.js";

/**
 * @import { Problem } from "../../lib/api.js"
 * @import { Named } from "../../roster/identities.js"
 * @import { TournamentEditor } from "./editor.js"
 * @typedef {{ fate: "entered" | "changed" | "unchanged" | "withdrawn", team: Named }} Step
 */

const TOO_MANY_REQUESTS = 429;

/** @param {TournamentEditor} editor */
const shelfName = ({ path }) => `file:${path}`;

/**
 * @param {TournamentEditor} editor
 * @param {{ teams: Named[], columns: string[] }} file
 * @param {HTMLElement} remarks
 */
export async function enterFile(editor, { teams, columns }, remarks) {
  await editor.read();
  const { view, takenIds } = /** @type {any} */ (editor);
  const known = namesakes("teams", { teams }, view);
  const fresh = teams.filter((team) => !known.has(team));
  const ids = await makeIds("team", fresh.map(nameOf), takenIds);
  /** @type {Step[]} */
  const steps = fresh.map((team, index) => ({ fate: "entered", team: { ...team, id: ids[index] } }));
  for (const [team, entered] of known) {
    const hasLeft = view.withdrawn.includes(entered.id);
    steps.push(hasLeft ? { fate: "withdrawn", team } : await revision(entered, team, columns));
  }
  if (steps.some(isWrite)) return confirmAndSend(editor, steps, remarks);
  remarks.append(notice(null, summary(steps)));
  await editor.refresh();
}

/**
 * Goes on with a file whose teams were being sent when the page was left.
 * @param {TournamentEditor} editor
 * @param {HTMLElement} remarks
 */
export function resumeFile(editor, remarks) {
  const steps = unsaved(shelfName(editor));
  if (steps) confirmAndSend(editor, steps, remarks);
}

/**
 * @param {Named} entered
 * @param {Named} read
 * @param {string[]} columns
 * @returns {Promise<Step>}
 */
async function revision(entered, read, columns) {
  const laid = withRosterFile(entered, read, columns);
  const team = { ...entered, ...withIds(laid, await lastingIds(laid, entered, makeIds)) };
  const [before, after] = [entered, team].map(({ players = [], units }) => JSON.stringify([players, units]));
  return { fate: before === after ? "unchanged" : "changed", team };
}

/**
 * A team that is refused doesn't hold the others up. One whose fate is unknown does, as it must be sent again
 * under its own key.
 * @param {TournamentEditor} editor
 * @param {Step[]} steps
 * @param {HTMLElement} remarks
 */
async function confirmAndSend(editor, steps, remarks) {
  const waiting = steps.filter(isWrite);
  /** @type {{ detail: unknown[] }[]} */
  const refused = [];
  let isOpen = true;

  async function send() {
    while (isOpen && waiting.length) {
      keepUnsaved(shelfName(editor), waiting);
      const [{ fate, team }] = waiting;
      await editor
        .enter(team, fate === "changed")
        .catch((problem) => refused.push(...reasons(team, problem)));
      waiting.shift();
    }
  }

  const notes = [...remarks.children].map((note) => note.cloneNode(true));
  const content = h(".stack", notes, summary(steps), notice("warn", roster.permanent));
  const count = waiting.filter(({ fate }) => fate === "entered").length;
  await askInDialog(count ? t.enterAll(count) : t.changeRoster, content, count ? t.enter : t.save, send);
  isOpen = false;
  const wasStopped = waiting.length > 0 && unsaved(shelfName(editor));
  keepUnsaved(shelfName(editor), null);
  if (refused.length) remarks.append(linesNotice("bad", t.notEntered, refused));
  if (wasStopped) remarks.append(notice("warn", t.stopped(namesIn(waiting))));
  await editor.refresh();
}

/**
 * Throws a problem that is not the team's own.
 * @param {Named} team
 * @param {Problem & { status: number, faults?: { detail: string }[] }} problem
 */
function reasons(team, problem) {
  if (problem.isUncertain || problem.status === TOO_MANY_REQUESTS) throw problem;
  const { faults = [{ detail: problem.message }] } = problem;
  return faults.map(({ detail }) => ({ detail: [h("b", nameOf(team)), " ", detail] }));
}

/** @param {Step[]} steps */
function summary(steps) {
  return Object.entries(t.fates).map(([fate, say]) => {
    const own = steps.filter((step) => step.fate === fate);
    return own.length > 0 && h("p", say(namesIn(own)));
  });
}

/** @param {Step} step */
const isWrite = ({ fate }) => fate === "entered" || fate === "changed";
/** @param {Step[]} steps */
const namesIn = (steps) => listOf(steps.map(({ team }) => nameOf(team)));
