// @ts-check
// Entering a tournament's teams from a roster file. Reading it again enters nobody twice.

import { askInDialog, linesNotice } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { keepUnsaved, unsaved } from "../../organising/unsaved.js";
import { lastingIds, namesakes, plainName, withIds } from "../../roster/identities.js";
import { withRosterFile } from "../../roster/overlay.js";
import roster from "../../roster/strings.js";
import t from "./strings/teams.js";

/**
 * @import { Problem } from "../../lib/api.js"
 * @import { Named } from "../../roster/identities.js"
 * @import { TournamentEditor } from "./editor.js"
 * @typedef {"entered" | "changed" | "unchanged" | "withdrawn" | "skipped"} Fate
 * @typedef {{ fate?: Fate, team: Named, choices?: Partial<Record<Fate, Named>> }} Step
 *   A team with another's name has `choices`: what would be sent for each fate that the organiser may pick.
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
  // New teams come first, so that a namesake that may never be entered takes no id from them.
  const all = [...teams.filter((team) => !known.has(team)), ...known.keys()];
  const ids = await makeIds("team", all.map(nameOf), takenIds);
  const names = new Set(view.teams.map(plainName));
  /** @type {Step[]} */
  const steps = [];
  for (const [index, read] of all.entries()) {
    const [team, entered] = [{ ...read, id: ids[index] }, known.get(read)];
    if (entered && view.withdrawn.includes(entered.id)) steps.push({ fate: "withdrawn", team });
    else if (entered) steps.push(await revision(entered, team, columns));
    else if (names.has(plainName(team))) steps.push({ team, choices: { entered: team, skipped: team } });
    else steps.push({ fate: "entered", team });
    names.add(plainName(team));
  }
  if (steps.some(isWrite)) return confirmAndSend(editor, { steps, shown: view.seq }, remarks);
  remarks.append(notice(null, summary(steps)));
  await editor.refresh();
}

/**
 * Goes on with a file whose teams were being sent when the page was left.
 * @param {TournamentEditor} editor
 * @param {HTMLElement} remarks
 */
export function resumeFile(editor, remarks) {
  const left = unsaved(shelfName(editor));
  if (left) confirmAndSend(editor, left, remarks);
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
  if (before === after) return { fate: "unchanged", team };
  return { fate: "changed", team: read, choices: { changed: team, entered: read, skipped: read } };
}

/**
 * A team that is refused doesn't hold the others up. One whose fate is unknown does, as it must be sent again
 * under its own key.
 * @param {TournamentEditor} editor
 * @param {{ steps: Step[], shown: number }} plan It was made after event `shown`.
 * @param {HTMLElement} remarks
 */
async function confirmAndSend(editor, { steps, shown }, remarks) {
  const waiting = steps.filter(isWrite);
  /** @type {{ detail: unknown[] }[]} */
  const refused = [];
  let isOpen = true;

  async function send() {
    while (isOpen && waiting.length) {
      keepUnsaved(shelfName(editor), { steps: waiting, shown });
      const [{ fate = "skipped", team, choices }] = waiting;
      if (fate !== "skipped")
        await editor
          .enter(choices?.[fate] ?? team, fate === "changed", shown)
          .catch((problem) => refused.push(...reasons(team, problem)));
      waiting.shift();
    }
  }

  const notes = [...remarks.children].map((note) => note.cloneNode(true));
  const fates = h(".stack", summary(steps));
  const queries = steps
    .filter(({ choices }) => choices)
    .map((step) => query(step, () => fill(fates, summary(steps))));
  const content = h(
    ".stack",
    notes,
    fates,
    queries.length > 0 && notice("warn", h(".stack", h("p", t.aboutNamesakes), queries)),
    notice("warn", roster.permanent),
  );
  const count = waiting.filter(({ fate }) => fate !== "changed").length;
  await askInDialog(count ? t.enterAll(count) : t.changeRoster, content, count ? t.enter : t.save, send);
  isOpen = false;
  const unsent = waiting.filter(({ fate }) => fate !== "skipped");
  const wasStopped = unsent.length > 0 && unsaved(shelfName(editor));
  keepUnsaved(shelfName(editor), null);
  if (refused.length) remarks.append(linesNotice("bad", t.notEntered, refused));
  if (wasStopped) remarks.append(notice("warn", t.stopped(namesIn(unsent))));
  await editor.refresh();
}

/**
 * @param {Step} step
 * @param {() => void} changed
 */
function query(step, changed) {
  const { team, choices = {} } = step;
  const labels = { changed: t.sameTeam, entered: t.secondTeam, skipped: t.leaveOut };
  const offered = Object.entries(labels).filter(([fate]) => fate in choices);
  const whose = listOf((team.players?.length ? team.players : team.units).map(nameOf));
  const label = [nameOf(team), whose].filter(Boolean).join(" · ");
  const unanswered = step.fate ? [] : [[undefined, ""]];
  return fieldsOf(step).choice("fate", label, [...unanswered, ...offered], { required: true, changed });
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
const isWrite = ({ fate }) => fate !== "unchanged" && fate !== "withdrawn";
/** @param {Step[]} steps */
const namesIn = (steps) => listOf(steps.map(({ team }) => nameOf(team)));
