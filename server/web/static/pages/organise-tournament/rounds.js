// The rounds so far, what the latest is waiting for, and what can be done next.

import { actionButton, askInDialog } from "../../forms/actions.js";
import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { keepShowing } from "../../lib/polling.js";
import { withToken } from "../../lib/tokens.js";
import { standingBadges } from "../../organising/custody.js";
import { readMatches } from "../../tournament/board.js";
import { bracketSection } from "../../tournament/bracket.js";
import { readTournament } from "../../tournament/following.js";
import { hallLinks } from "../../tournament/links.js";
import { redrawer } from "../../tournament/redrawing.js";
import { roundsSection } from "../../tournament/rounds.js";
import { standingsSection } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { createTimer, createTimerControls } from "../../tournament/timer.js";
import { currentRound } from "../../tournament/view.js";
import { attach } from "./attaching.js";
import { checkedWrite } from "./checked-write.js";
import { openDesk } from "./desk.js";
import { takeBack } from "./mending.js";
import { previewRound, whyNotAfter } from "./preview.js";
import { progressOf } from "./progress.js";
import t from "./strings/rounds.js";
import attaching from "./strings.js";

/** `build()` resolves to the tab. After `follow(onChange)`, it keeps up with results and other organisers. */
export function createRoundsTab(editor) {
  const { api, path } = editor;
  const parts = [h(".row"), h(".stack"), h(".row"), h(".stack")];
  const [drawButtons, drawProgress, drawLinks, drawRecord] = parts.map(redrawer);
  const timer = createTimer();
  const timerControls = createTimerControls(api, path, editor.refresh);
  const timing = h(".row", timer.element, timerControls.element);
  const status = h(
    "section.panel.stack.round-status",
    { "aria-label": t.current },
    parts[1],
    timing,
    parts[2],
  );
  const element = h(".stack", parts[0], status, parts[3]);

  function draw(matches) {
    const { view, isReadOnly } = editor;
    const desk = !isReadOnly && actionButton(words.desk, () => openDesk(editor), "small");
    status.hidden = !view.pairings.length;
    drawButtons(view, () => !isReadOnly && pairingButtons(editor));
    drawProgress(view, () => !status.hidden && progress(view));
    drawLinks([view.tournament, currentRound(view)?.number], () => [desk, hallLinks(view, api.token)]);
    drawRecord([view, matches], () => record(editor, matches));
    timer.update(view);
    timerControls.update(view);
    return element;
  }

  function follow(onChange) {
    const read = () =>
      element.isConnected && Promise.all([readTournament(api, path), readMatches(api, path)]);
    return keepShowing(read, (answer) => {
      // An answer may have been overtaken by this page's own write.
      if (!answer || answer[0].seq < editor.view.seq) return;
      editor.view = answer[0];
      draw(answer[1]);
      onChange();
    });
  }

  return { build: async () => draw(await readMatches(api, path)), follow };
}

function progress(view) {
  const { number } = currentRound(view);
  const { count, lists } = progressOf(view, number);
  return [h(".row", h("h2", words.round(number)), count), lists];
}

function record(editor, matches) {
  const { view, api, isReadOnly } = editor;
  const withdrawn = matches.filter((match) => match.withdrawn && match.counts).map(({ id }) => id);
  const controls = (round, pairing) => [
    pairing.match && h("a.button.small", { href: `/organise/matches/${pairing.match}` }, t.manage),
    !isReadOnly && actionButton(attaching.attach, () => attach(editor, round.number, pairing), "small quiet"),
    standingBadges({ private: withdrawn.includes(pairing.match) }),
  ];
  const isPrivate = (id) => matches.some((match) => match.id === id && match.private);
  const linkTo = (id, page = "") => withToken(`/matches/${id}${page}`, isPrivate(id) && api.token);
  return [
    bracketSection(view),
    roundsSection(view, linkTo, controls),
    withdrawn.length > 0 &&
      !view.tournament.private &&
      notice("warn", t.publicTableDiffers(withdrawn.length)),
    standingsSection(view),
  ];
}

function pairingButtons(editor) {
  const { view, hasRoundsLeft } = editor;
  const last = view.pairings.length;
  const cut = () => previewRound(editor, last + 1, { cut: true });
  return [
    hasRoundsLeft && actionButton(t.pair(last + 1), () => previewRound(editor, last + 1), "primary"),
    hasRoundsLeft && mayCutEarly(view) && actionButton(t.beginCut, cut),
    last > 0 && actionButton(t.takeBack(last, last), () => takeBack(editor, last)),
    hasRoundsLeft && last > 0 && actionButton(t.close, () => close(editor, last)),
  ];
}

/** `rounds` runs to the final, so the cut is due when only its stages are left. */
function mayCutEarly({ top_cut, rounds, pairings, standings, teams, withdrawn }) {
  if (!top_cut || !pairings.length || standings.bracket) return false;
  const stages = Math.ceil(Math.log2(Math.min(top_cut, teams.length - withdrawn.length)));
  return rounds === null || pairings.length + stages < rounds;
}

function close(editor, last) {
  const { top_cut, standings } = editor.view;
  const send = checkedWrite(editor, "closure", {
    overtaken: (view) => whyNotAfter(view, last),
    prepare: (view) => ({ after: view.seq }),
  });
  const content = [
    h("p", t.closeWarning(last)),
    (top_cut || standings.bracket) && notice("warn", t.closeSkipsKnockout),
  ];
  return askInDialog(t.close, content, t.closeNow(last), send);
}
