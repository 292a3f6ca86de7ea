// A tournament's teams: entered by form or from a file, changed, and withdrawn.

import { actionButton, askInDialog, linesNotice } from "../../forms/actions.js";
import { entry, entryList } from "../../forms/entries.js";
import { fieldsOf } from "../../forms/fields.js";
import { steadyIds } from "../../forms/ids.js";
import { badge, confirmed, notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { stockCatalogue, withOwnEntries } from "../../roster/catalogue.js";
import { rosterFileControls } from "../../roster/files.js";
import { withReadableFaults } from "../../roster/naming.js";
import { liveReview } from "../../roster/review.js";
import { Roster } from "../../roster/roster.js";
import roster from "../../roster/strings.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

// What a file gave rise to stays on show when the list is drawn again.
const remarks = h(".trouble.stack");

export function teamsTab(editor) {
  const { teams, withdrawn } = editor.view;
  const rows = teams.map((team) => {
    const facts = [listOf((team.players ?? []).map(nameOf)), t.unitCount(team.units.length)];
    const controls = !editor.isReadOnly && [
      actionButton(t.changeRoster, () => editTeam(editor, team), "small"),
      actionButton(t.withdraw, () => withdraw(editor, team), "small"),
    ];
    return entry(nameOf(team), facts, withdrawn.includes(team.id) ? badge(null, words.withdrawn) : controls);
  });
  const fromFile = rosterFileControls(editor.api, editor.view.setup, remarks, (read) =>
    enterAll(editor, read.teams),
  );
  const byForm = actionButton(t.enterTeam, () => editTeam(editor), "primary");
  return [editor.takesEntries && h(".row", byForm, fromFile), remarks, entryList(rows, words.noTeams)];
}

async function withdraw(editor, team) {
  if (await confirmed(t.withdrawing(nameOf(team)), t.withdrawWarning, t.withdraw)) {
    await editor.commit("withdrawals", { team: team.id });
  }
}

function enter(editor, team, route = "teams") {
  const { players = [], units } = team;
  return withReadableFaults(editor.write(route, team), { players: [team, ...players], units });
}

/** Each team is entered by itself, so one that is refused doesn't hold the others up. */
async function enterAll(editor, teams) {
  const list = h(
    ".stack",
    [...remarks.children].map((note) => note.cloneNode(true)),
    h("p", listOf(teams.map(nameOf))),
    notice("warn", roster.permanent),
  );
  if (!(await confirmed(t.enterAll(teams.length), list, t.enter))) return;
  const refused = [];
  for (const team of teams) {
    await enter(editor, team).catch(({ message, faults = [{ detail: message }] }) => {
      refused.push(...faults.map(({ detail }) => ({ detail: [h("b", nameOf(team)), " ", detail] })));
    });
  }
  if (refused.length) remarks.append(linesNotice("bad", t.notEntered, refused));
  await editor.refresh();
}

async function editTeam(editor, entered) {
  const { setup } = editor.view;
  const team = structuredClone(entered ?? {});
  const catalogue = withOwnEntries(await stockCatalogue(), setup.catalogue);
  const form = new Roster(team, { setup, catalogue, placed: false });
  const body = h(
    ".stack",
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
  const idFrom = steadyIds();
  function run() {
    const posted = { ...team, id: entered?.id ?? idFrom(team.name, "team", editor.takenIds) };
    return enter(editor, posted, entered ? "rosters" : "teams").then(editor.refresh);
  }
  const [title, label] = entered ? [t.changeRoster, t.save] : [t.enterTeam, t.enter];
  await askInDialog(title, h(".editor", body, review), label, run);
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
