// @ts-check
// A tournament for a projector: the timer, over pairings and standings that turn their own pages.

import { startPublicPage } from "../../joining/public.js";
import { queryValue } from "../../lib/address.js";
import { Api } from "../../lib/api.js";
import { iconButton } from "../../lib/components.js";
import { fill, h, isTyping } from "../../lib/dom.js";
import { idInAddress, languageSwitch, setTitle } from "../../lib/page.js";
import { shrinkToFit } from "../../tournament/fitting.js";
import { followTournament } from "../../tournament/following.js";
import { stageOf } from "../../tournament/rounds.js";
import words from "../../tournament/strings.js";
import { createTimer } from "../../tournament/timer.js";
import { currentRound, outstanding } from "../../tournament/view.js";
import { slidesOf } from "./slides.js";
import t from "./strings.js";

/** @import { View } from "../../tournament/view.js" */

const id = idInAddress();
const SLIDE_MS = 12_000;
const LINE_EM = 1.5;
const COLUMN_EM = 24;
const MOST_ZOOM = 1.6;
/** @type {Record<string, number>} */
const TURNS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

startPublicPage(id, { wide: true, bare: true, projector: true }, async (main, token) => {
  const projector = createProjector();
  await followTournament(new Api(token), `/tournaments/${id}`, projector.show);
  fill(main, projector.element);
});

function createProjector() {
  const [title, facts, caption, screen] = [h("h1"), h("p.muted"), h("h2"), h(".screen")];
  const timer = createTimer();
  const hold = iconButton("pause", t.hold, () => {
    hold.ariaPressed = String(hold.ariaPressed !== "true");
    turn(0);
  });
  const tools = h(
    ".tools",
    h(
      "span",
      { "data-repeats": true },
      iconButton("back", t.previous, () => turn(-1)),
      hold,
      iconButton("forward", t.next, () => turn(1)),
    ),
    languageSwitch(),
    document.fullscreenEnabled && iconButton("fit", t.fullScreen, toggleFullScreen),
  );
  const element = h(
    ".projection",
    h("header", h("div", title, facts), timer.element),
    screen,
    h("footer", caption, tools),
  );
  /** @type {View | undefined} */
  let view;
  let place = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let turning;

  function draw() {
    if (!view || !element.isConnected) return;
    const em = Number.parseFloat(getComputedStyle(screen).fontSize);
    const rows = Math.max(Math.floor(screen.clientHeight / (LINE_EM * em)) - 1, 1);
    const columns = Math.max(Math.floor(screen.clientWidth / (COLUMN_EM * em)), 1);
    const slides = slidesOf(view, { rows, columns }, queryValue("show"));
    place = slides.length && (place + slides.length) % slides.length;
    const slide = slides.at(place)?.draw() ?? h("p.empty", words.noTeams);
    caption.textContent = slides.at(place)?.title ?? "";
    fill(screen, slide);
    // A small field is drawn larger, and a bracket of long names smaller.
    const widest = slide.matches(".lines")
      ? screen.clientWidth / (slide.children.length * COLUMN_EM * em)
      : columns > 1
        ? MOST_ZOOM
        : 1;
    for (let zoom = Math.min(Math.max(widest, 1), MOST_ZOOM); zoom > 0.3; zoom -= 0.05) {
      slide.style.fontSize = `${zoom}em`;
      if (slide.offsetHeight <= screen.clientHeight && slide.scrollWidth <= screen.clientWidth) break;
    }
    shrinkToFit(slide);
  }

  /** @param {number} by */
  function turn(by) {
    place += by;
    draw();
    clearTimeout(turning);
    if (hold.ariaPressed !== "true") turning = setTimeout(() => turn(1), SLIDE_MS);
  }

  /** @param {View} latest */
  function show(latest) {
    const round = currentRound(latest);
    const isNewRound =
      !view ||
      round?.number !== currentRound(view)?.number ||
      latest.unpaired.length !== view.unpaired.length;
    const toCome = round ? outstanding(round).length : 0;
    view = latest;
    setTitle(view.tournament.title);
    title.textContent = view.tournament.title;
    const stage = round
      ? (stageOf(view, round) ?? words.roundOf(round.number, view.rounds))
      : words.notStarted;
    facts.textContent = toCome ? `${stage} · ${words.outstanding(toCome)}` : stage;
    timer.update(view);
    if (isNewRound) turn(-place);
    else draw();
  }

  new ResizeObserver(draw).observe(screen);
  document.fonts.addEventListener("loadingdone", draw);
  addEventListener("keydown", (event) => event.key in TURNS && !isTyping(event) && turn(TURNS[event.key]));
  return { element, show };
}

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}
