// The viewer, whole. It needs only a timeline, so that it serves a live match and a saved one alike.

import { addressWith, setQueryValue } from "../lib/address.js";
import { copy, iconButton, notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { createAside } from "./aside.js";
import { createBoard } from "./board.js";
import { createCaption } from "./caption.js";
import { createCards } from "./cards.js";
import { createInspector } from "./inspector.js";
import { hidesResult, linkedSeq } from "./linked.js";
import { createLog } from "./log.js";
import { createScore } from "./score.js";
import t from "./strings.js";
import { createTransport } from "./transport.js";

// Browsers limit how often the address may change.
const ADDRESS_MS = 300;

/**
 * `lacks` says what the timeline leaves out for as long as it has no result, if it isn't live.
 * `loadTools()` resolves to what `summary/tools.js` makes, and is called only when they are wanted.
 */
export async function createViewer(whole, { lacks, loadTools, linksNames }) {
  const hiding = hidesResult() ? (await loadTools()).hideResult(whole) : null;
  const timeline = hiding?.timeline ?? whole;
  const linked = linkedSeq();
  if (linked) timeline.seek(linked);
  const board = createBoard(timeline, { onPick: ({ id }) => select(id), follows: true });
  const inspector = createInspector(timeline, () => select(null));
  const cards = createCards(timeline, { onPick: select });
  const log = createLog(timeline, { actions: ({ seq }) => linkButton(seq) });
  const transport = createTransport(
    timeline,
    lacks ? t.last : t.toLive,
    iconButton("link", t.copyLink, () => copy(linkTo(timeline.seq))),
  );
  const stage = h(
    ".stage",
    createScore(timeline, { linksNames }).element,
    board.element,
    inspector.element,
    createCaption(timeline).element,
  );

  function select(id) {
    for (const part of [board, cards, inspector]) part.select(id);
  }

  if (linked) log.reveal(timeline.seq);
  keepAddress(timeline);
  const theatre = h(
    ".theatre",
    lacks && partialNotice(whole, lacks),
    hiding?.notice(transport),
    stage,
    transport.element,
  );
  const viewer = { timeline, stage, board, playback: transport.playback, linkTo };
  const aside = createAside(viewer, log.element, loadTools);
  return { element: h(".viewer", theatre, aside, cards.element) };
}

function partialNotice(timeline, lacks) {
  const element = h(".partial", notice("warn", h("b", t.partial), t.betweenSentences, lacks));
  timeline.watch(() => element.toggleAttribute("hidden", Boolean(timeline.latest.result)));
  return element;
}

function linkButton(seq) {
  return h("button.small.quiet", { type: "button", onclick: () => copy(linkTo(seq)) }, icon("link"), t.link);
}

/** Without the fragment, where a browser that stores nothing keeps the token. */
function linkTo(seq) {
  const address = addressWith("seq", seq);
  address.hash = "";
  address.searchParams.delete("show");
  return address.href;
}

/** The address names the event on show, unless that is the latest and nothing is hidden. */
function keepAddress(timeline) {
  let timer;
  const isNamed = () => timeline.seq < timeline.head || timeline !== timeline.whole;
  const update = () => setQueryValue("seq", isNamed() && timeline.seq);
  timeline.watch(({ from }) => {
    if (from === timeline.seq) return;
    clearTimeout(timer);
    timer = setTimeout(update, ADDRESS_MS);
  });
}
