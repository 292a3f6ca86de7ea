// @ts-check
// Sending a team that was typed, after asking about any other team of its name.

import { actionForm, objection } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { confirmed } from "../../lib/components.js";
import { nameOf } from "../../lib/language.js";
import { lastingIds, plainName, withIds } from "../../roster/identities.js";
import t from "./strings/teams.js";

/** @import { Named } from "../../roster/identities.js" */
/** @import { TournamentEditor } from "./editor.js" */
/** @typedef {{ name?: string, id?: string, shown?: number }} Attempt The last that was sent, and may have been stored. */

/**
 * @param {TournamentEditor} editor
 * @param {Named} team
 * @param {Named | undefined} entered What it replaces.
 * @param {Attempt} attempt It is updated before anything is sent, and `keep` is then called.
 */
export async function sendTeam(editor, team, entered, attempt, keep = () => {}) {
  const name = plainName({ id: entered?.id ?? "", name: team.name });
  if (attempt.name !== name) {
    await editor.read();
    if (!entered || plainName(entered) !== name) await queryNamesake(editor, name, entered);
    const [id] = entered ? [entered.id] : await makeIds("team", [team.name], editor.takenIds);
    Object.assign(attempt, { name, id, shown: editor.view.seq });
    keep();
  }
  const settled = withIds(team, await lastingIds(team, entered ?? {}, makeIds));
  await editor.enter({ ...settled, id: attempt.id }, Boolean(entered), attempt.shown ?? 0);
}

/**
 * For teams with no roster, one after another from the keyboard.
 * @param {TournamentEditor} editor
 */
export function nameOnlyForm(editor) {
  const typed = { name: undefined };
  /** @type {Attempt} */
  let attempt = {};
  const field = fieldsOf(typed).text("name", t.nameOnly, /** @type {any} */ ({ required: true }));
  const input = field.querySelector("input");

  async function run() {
    const sent = input.value;
    // The next name can be typed over it while it is on its way.
    input.select();
    await sendTeam(editor, { id: "", name: typed.name, units: [] }, undefined, attempt);
    attempt = {};
    // An empty field that was typed in would be marked as wrong.
    if (input.value === sent) form.reset();
    await editor.refresh();
    input.focus();
  }

  const form = actionForm(field, { label: t.add, run, look: "" });
  form.classList.add("name-only");
  return form;
}

/**
 * @param {TournamentEditor} editor
 * @param {string} name
 * @param {Named | undefined} itself
 */
async function queryNamesake({ view }, name, itself) {
  const twin = view.teams.find(
    (/** @type {Named} */ other) => other.id !== itself?.id && plainName(other) === name,
  );
  if (!twin) return;
  const text = [t.namesake(nameOf(twin)), view.withdrawn.includes(twin.id) && t.namesakeHasLeft];
  if (!(await confirmed(t.secondOfAName, text, t.keepTheName))) throw objection(t.nameNotKept);
}
