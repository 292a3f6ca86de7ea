// A tournament's teams: entered by form or from a file, changed, and withdrawn.

import { actionButton, askInDialog, ignoreEnter } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { fieldsOf } from "../../forms/fields.js";
import { makeIds } from "../../forms/ids.js";
import { badge, confirmed, notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { keepUnsaved, mergedSheet, unsaved } from "../../organising/unsaved.js";
import { stockCatalogue, withOwnEntries } from "../../roster/catalogue.js";
import { rosterFileControls } from "../../roster/files.js";
import { lastingIds, plainName, withIds } from "../../roster/identities.js";
import { liveReview } from "../../roster/review.js";
import { Roster } from "../../roster/roster.js";
import roster from "../../roster/strings.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";
import { enterFile, resumeFile } from "./team-file.js";

// What a file gave rise to stays on show when the list is drawn again.
const remarks = h(".trouble.stack");
let hasResumed = false;

export function teamsTab(editor) {
  const { teams, withdrawn } = editor.view;
  if (!hasResumed) resume(editor);
  const rows = teams.map((team) => {
    const facts = [listOf((team.players ?? []).map(nameOf)), t.unitCount(team.units.length)];
    const controls = !editor.isReadOnly && [
      actionButton(t.changeRoster, () => editTeam(editor, team), "small"),
      actionButton(t.withdraw, () => withdraw(editor, team), "small"),
    ];
    return entry(nameOf(team), facts, withdrawn.includes(team.id) ? badge(null, words.withdrawn) : controls);
  });
  const fromFile = rosterFileControls(editor.api, editor.view.setup, remarks, (read) =>
    enterFile(editor, read, remarks),
  );
  const byForm = actionButton(t.enterTeam, () => editTeam(editor), "primary");
  return [editor.takesEntries && h(".row", byForm, fromFile), remarks, entryList(rows, words.noTeams)];
}

async function withdraw(editor, team) {
  if (await confirmed(t.withdrawing(nameOf(team)), t.withdrawWarning, t.withdraw)) {
    await editor.commit("withdrawals", { team: team.id });
  }
}

/** Opens again whatever dialog a reload has closed. */
function resume(editor) {
  hasResumed = true;
  const kept = unsaved(shelfName(editor));
  if (!kept) return resumeFile(editor, remarks);
  const entered = editor.view.teams.find(({ id }) => id === kept.base.id);
  editTeam(editor, entered, kept);
}

const shelfName = ({ path }) => `team:${path}`;

/** `kept` is what was typed before a reload. */
async function editTeam(editor, entered, kept) {
  const { setup } = editor.view;
  const base = entered ?? {};
  const team = structuredClone(kept ? mergedSheet(kept.base, kept.team, base) : base);
  const earlierIds = kept?.earlierIds ?? editor.takenIds;
  const catalogue = withOwnEntries(await stockCatalogue(), setup.catalogue);
  const form = new Roster(team, { setup, catalogue, placed: false });
  const keep = () => keepUnsaved(shelfName(editor), { base, team, earlierIds });
  const body = h(
    ".stack",
    { oninput: keep, onkeydown: ignoreEnter },
    fieldsOf(team).text("name", t.teamName, {
      required: !entered,
      hint: entered ? t.aboutChanges : t.aboutPlayers,
    }),
    form.element,
    notice("warn", roster.permanent),
  );
  const review = liveReview(editor.api, body, {
    sheet: () => trialSetup(setup, team),
    players: ({ players }) => players.slice(0, -1).map(({ side, ...player }) => player),
    matters: ({ field }) => /^(units|players)\[/.test(field),
    onReview: (answer) => form.showPoints(answer),
  });
  async function run() {
    const id = entered?.id ?? (await newTeamId(editor, team, earlierIds));
    await editor.enter({ ...withIds(team, await lastingIds(team, base, makeIds)), id }, Boolean(entered));
    keepUnsaved(shelfName(editor), null);
    await editor.refresh();
  }
  const [title, label] = entered ? [t.changeRoster, t.save] : [t.enterTeam, t.enter];
  await askInDialog(title, h(".editor", body, review), label, run, { isKept: true, isTyped: Boolean(kept) });
  keepUnsaved(shelfName(editor), null);
}

/** A namesake that came after `earlierIds` is this very team, sent by an attempt whose answer was lost. */
async function newTeamId(editor, team, earlierIds) {
  const isItself = (other) => !earlierIds.includes(other.id) && plainName(other) === plainName(team);
  return editor.view.teams.find(isItself)?.id ?? (await makeIds("team", [team.name], editor.takenIds))[0];
}

/** The team against nobody, which is enough to find its faults and its points. */
function trialSetup(setup, { name, players, units }) {
  const members = players.length ? players : [{ id: "the-team", name: name ?? words.team }];
  return {
    ...setup,
    referees: [],
    players: [...members.map((member) => ({ ...member, side: "red" })), { id: "no-opponent", side: "blue" }],
    units: units.map((unit) => ({ ...unit, player: players.length ? unit.player : "the-team" })),
  };
}
