// The rounds so far, and pairing the next or closing the tournament.

import { actionButton, askInDialog, objection } from "../../forms/actions.js";
import { fieldsOf } from "../../forms/fields.js";
import { notice, toast } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { keepShowing } from "../../lib/polling.js";
import { withToken } from "../../lib/tokens.js";
import { standingBadges } from "../../organising/custody.js";
import { readMatches, readTournament, roundsSection, standingsSection } from "../../tournament/board.js";
import { attach } from "./attaching.js";
import t from "./strings.js";

/** `build()` resolves to the tab. After `follow(onChange)`, it keeps up with results and other organisers. */
export function createRoundsTab(editor) {
  const { api, path } = editor;
  const element = h(".stack");
  let drawn;

  function draw(matches) {
    const latest = JSON.stringify([editor.view, matches]);
    if (latest !== drawn) keepingFocus(element, () => fill(element, content(editor, matches)));
    drawn = latest;
    return element;
  }

  function follow(onChange) {
    const read = () =>
      element.isConnected && Promise.all([readTournament(api, path), readMatches(api, path)]);
    return keepShowing(read, (answer) => {
      // An answer may have been overtaken by this page's own write.
      if (!answer || answer[0].seq < editor.view.seq || JSON.stringify(answer) === drawn) return;
      editor.view = answer[0];
      draw(answer[1]);
      onChange();
    });
  }

  return { build: async () => draw(await readMatches(api, path)), follow };
}

/** New rounds come at the top, so a control is found again by its place from the end. */
function keepingFocus(element, redraw) {
  const controls = () => [...element.querySelectorAll("a, button")].reverse();
  const focused = document.activeElement;
  const place = controls().indexOf(focused);
  redraw();
  const successor = controls()[place];
  if (successor && successor.textContent === focused.textContent) successor.focus({ preventScroll: true });
}

function content(editor, matches) {
  const { view, api, isReadOnly } = editor;
  const withdrawn = matches.filter((match) => match.withdrawn && match.counts).map(({ id }) => id);
  const next = view.pairings.length + 1;
  const pairer = actionButton(t.pair(next), () => pair(editor, next), "primary");
  const closer = next > 1 && actionButton(t.close, () => close(editor, next - 1));
  const controls = (round, pairing) => [
    h("a.button.small", { href: `/organise/matches/${pairing.match}` }, t.manage),
    !isReadOnly && actionButton(t.attach, () => attach(editor, round.number, pairing), "small quiet"),
    standingBadges({ private: withdrawn.includes(pairing.match) }),
  ];
  const isPrivate = (id) => matches.some((match) => match.id === id && match.private);
  const linkTo = (id, page = "") => withToken(`/matches/${id}${page}`, isPrivate(id) && api.token);
  return [
    !isReadOnly && editor.hasRoundsLeft && h(".row", pairer, closer),
    roundsSection(view, linkTo, controls),
    withdrawn.length > 0 &&
      !view.tournament.private &&
      notice("warn", t.publicTableDiffers(withdrawn.length)),
    standingsSection(view),
  ];
}

function pair(editor, number) {
  const describe = ({ standings, tournament, teams, withdrawn }, wanted) => [
    h("p", t.pairWarning(teams.length - withdrawn.length)),
    standings.provisional &&
      tournament.system === "swiss" &&
      fieldsOf(wanted).check("despite_disputes", t.despiteDisputes, { required: true }),
  ];
  return askAfterRound(editor, number - 1, "rounds", t.pair(number), t.pairNow, describe);
}

function close(editor, last) {
  return askAfterRound(editor, last, "closure", t.close, t.closeNow(last), () =>
    h("p", t.closeWarning(last)),
  );
}

/**
 * Asks for a write that is meant only while round `last` is the latest. If anything else has changed by the time
 * that it is sent, the question is put again. `describe(view, wanted)` gives it, and fills in the request's body.
 */
async function askAfterRound(editor, last, route, title, label, describe) {
  const question = h(".stack");
  let wanted;
  let seq;

  /** Resolves to whether there is still a question to put. */
  async function putQuestion() {
    await editor.read();
    const { view } = editor;
    if (view.pairings.length === last && editor.hasRoundsLeft) {
      [wanted, seq] = [{}, view.seq];
      fill(question, describe(view, wanted));
      return true;
    }
    toast("warn", view.pairings.length > last ? t.pairedAlready(view.pairings.length) : t.closedAlready);
    await editor.refresh();
    return false;
  }

  async function run() {
    try {
      await editor.commit(route, route === "rounds" ? wanted : undefined, { after: seq });
    } catch (problem) {
      const isDisputed = problem.objection === "results_disputed";
      if (!isDisputed && problem.status !== 409) throw problem;
      if (await putQuestion()) throw objection(isDisputed ? t.disputedMeanwhile : t.lookAgain);
    }
  }

  if (await putQuestion()) await askInDialog(title, question, label, run);
}
