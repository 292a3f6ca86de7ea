// A tournament's teams: the list of them, and the form for one.

import { actionButton, askInDialog, ignoreEnter } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { fieldsOf } from "../../forms/fields.js";
import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { keepUnsaved, mergedSheet, unsaved } from "../../organising/unsaved.js";
import { stockCatalogue, withOwnEntries } from "../../roster/catalogue.js";
import { rosterFileControls } from "../../roster/files.js";
import { liveReview } from "../../roster/review.js";
import { Roster } from "../../roster/roster.js";
import roster from "../../roster/strings.js";
import words from "../../tournament/strings.js";
import { attendanceBadge, attendanceButtons, keepApartButton, separationsSection } from "./attendance.js";
import { nameOnlyForm, sendTeam } from "./entering.js";
import t from "./strings/teams.js";
import { enterFile, resumeFile } from "./team-file.js";

// What a file gave rise to stays on show when the list is drawn again.
const remarks = h(".trouble.stack");
let hasResumed = false;
let byName;

export function teamsTab(editor) {
  const { teams, withdrawn } = editor.view;
  if (!hasResumed) resume(editor);
  const rows = teams.map((team) => {
    const { players = [], units } = team;
    const facts = [listOf(players.map(nameOf)), units.length ? t.unitCount(units.length) : t.noRoster];
    const controls = !editor.isReadOnly && [
      !withdrawn.includes(team.id) && actionButton(t.changeRoster, () => editTeam(editor, team), "small"),
      attendanceButtons(editor, team),
    ];
    return entry([nameOf(team), " ", attendanceBadge(editor.view, team)], facts, controls);
  });
  const take = (read) => enterFile(editor, read, remarks);
  // The one note without a line says which sides were assumed, and here the pairing gives those.
  const fromFile = rosterFileControls(editor.api, editor.view.setup, remarks, take, ({ line }) => line);
  const byForm = actionButton(t.enterTeam, () => editTeam(editor), "primary");
  byName ??= nameOnlyForm(editor);
  return [
    editor.takesEntries && [
      h(".row", byForm, fromFile),
      h(".row.spread.entering", byName, keepApartButton(editor)),
    ],
    remarks,
    separationsSection(editor),
    entryList(rows, words.noTeams),
  ];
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
  const attempt = kept?.attempt ?? {};
  const catalogue = withOwnEntries(await stockCatalogue(), setup.catalogue);
  const form = new Roster(team, { setup, catalogue, placed: false });
  const keep = () => keepUnsaved(shelfName(editor), { base, team, attempt });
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
    matters: ({ field }) => team.units.length > 0 && /^(units|players)\[/.test(field),
    onReview: (answer) => form.showPoints(answer),
  });
  async function run() {
    await sendTeam(editor, team, entered, attempt, keep);
    keepUnsaved(shelfName(editor), null);
    await editor.refresh();
  }
  const [title, label] = entered ? [t.changeRoster, t.save] : [t.enterTeam, t.enter];
  await askInDialog(title, h(".editor", body, review), label, run, { isKept: true, isTyped: Boolean(kept) });
  keepUnsaved(shelfName(editor), null);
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
