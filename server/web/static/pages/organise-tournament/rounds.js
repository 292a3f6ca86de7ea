// Pairing a round, and counting a match from elsewhere in place of a pairing's own.

import { actionButton, askInDialog } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import { withToken } from "../../lib/tokens.js";
import { titleOf } from "../../match/reading.js";
import { roundsSection, standingsSection, teamName } from "../../tournament/board.js";
import t from "./strings.js";

const MOST_LISTED = 200;

export function roundsTab(editor) {
  const { view, api, isReadOnly } = editor;
  const next = view.pairings.length + 1;
  const pairer = actionButton(t.pair(next), () => pair(editor, next), "primary");
  const closer = next > 1 && actionButton(t.close, () => close(editor, next - 1));
  const attacher = (round, pairing) =>
    !isReadOnly && actionButton(t.attach, () => attach(editor, round, pairing), "small quiet");
  const linkTo = (match) => withToken(`/matches/${match}`, view.tournament.private && api.token);
  return [
    !isReadOnly && editor.hasRoundsLeft && h(".row", pairer, closer),
    roundsSection(view, linkTo, attacher),
    standingsSection(view),
  ];
}

function pair(editor, number) {
  const { seq, standings, tournament } = editor.view;
  const wanted = {};
  const isDisputed = standings.provisional && tournament.system === "swiss";
  const content = [
    h("p", t.pairWarning),
    isDisputed && fieldsOf(wanted).check("despite_disputes", t.despiteDisputes, { required: true }),
  ];
  return askInDialog(t.pair(number), content, t.pairNow, () =>
    editor.commit("rounds", wanted, { after: seq }),
  );
}

function close(editor, last) {
  const { seq } = editor.view;
  const run = () => editor.commit("closure", undefined, { after: seq });
  return askInDialog(t.close, h("p", t.closeWarning(last)), t.closeNow(last), run);
}

async function attach(editor, round, pairing) {
  const { view, api } = editor;
  const { matches } = await api.get("/matches", { limit: MOST_LISTED });
  const fits = ({ tournament, origin, scenario }) =>
    !tournament && !origin && scenario === view.tournament.scenario;
  const choices = matches
    .filter(fits)
    .map((match) => [match.id, `${titleOf(match)} · ${dateAndTime(match.created_at)}`]);
  const teams = [pairing.red, pairing.blue];
  const wanted = { round: round.number };
  const fields = fieldsOf(wanted);
  const content = [
    h("p.muted", t.aboutAttaching),
    !choices.length && notice("warn", t.nothingToAttach),
    fields.choice("match", t.match, choices, { required: true }),
    fields.choice(
      "red",
      t.whoWasRed,
      teams.map((team) => [team, teamName(view, team)]),
    ),
  ];
  const run = () =>
    editor.commit("attachments", { ...wanted, blue: teams.find((team) => team !== wanted.red) });
  await askInDialog(t.attach, content, t.attachNow, run);
}
