// @ts-check
// A compact viewer, for other sites to frame. It shows only what the public sees, and never takes a token.

import { addressWith } from "../../lib/address.js";
import { Problem } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import { createBoard } from "../../match/board.js";
import { createCaption } from "../../match/caption.js";
import { delayOf, openMatch } from "../../match/feed.js";
import { connectionStatus } from "../../match/heading.js";
import { hidesResult, linkedSeq } from "../../match/linked.js";
import { boardMeanwhile } from "../../match/meanwhile.js";
import { titleOf } from "../../match/reading.js";
import { createScore } from "../../match/score.js";
import words from "../../match/strings.js";
import { createTransport } from "../../match/transport.js";
import { unspoiled } from "../../summary/part.js";
import t from "./strings.js";

/**
 * @import { Timeline } from "../../match/timeline.js"
 * @typedef {Awaited<ReturnType<typeof openMatch>>} Feed
 */

startPage({ title: null, wide: true, bare: true }, async (/** @type {HTMLElement} */ main) => {
  const linked = linkedSeq();
  let feed;
  try {
    feed = await openMatch(idInAddress(), null, boardMeanwhile(main, linked));
  } catch (problem) {
    if (problem instanceof Problem && problem.shutsOut) return showNothing(main);
    throw problem;
  }
  const timeline = hidesResult() ? unspoiled(feed.timeline) : feed.timeline;
  if (linked) timeline.seek(linked);
  show(main, feed, timeline);
  feed.watch(() => feed.status === "closed" && showNothing(main));
  restUnlessNeeded(feed);
});

/**
 * @param {HTMLElement} main
 * @param {Feed} feed
 * @param {Timeline} timeline The feed's, or as much of it as has been watched.
 */
function show(main, feed, timeline) {
  const title = titleOf(timeline.setup);
  const header = h(
    "header",
    h("h1", viewerLink(feed.path, timeline, title)),
    connectionStatus(feed),
    viewerLink(feed.path, timeline, h("span.brand", icon("carrier"), h("span", "Flattop"))),
  );
  const parts = [createScore(timeline), createBoard(timeline, { follows: true }), createCaption(timeline)];
  const transport = createTransport(timeline, delayOf(feed) ? words.last : words.toLive);
  setTitle(title);
  fill(main, h(".stage", header, [parts.map(({ element }) => element)]), transport.element);
}

/** @param {HTMLElement} main */
function showNothing(main) {
  setTitle(null);
  fill(main, h("p.empty", icon("lock"), t.unavailable));
}

/**
 * Opens the whole viewer in a new tab, at the event on show.
 * @param {string} path
 * @param {Timeline} timeline
 * @param {string | Element} content
 */
function viewerLink(path, timeline, content) {
  const link = h("a", { target: "_blank", title: t.open }, content);
  timeline.watch(() => {
    const isLatest = timeline === timeline.whole && timeline.seq === timeline.head;
    const { search } = addressWith("seq", !isLatest && timeline.seq);
    link.setAttribute("href", path + search);
  });
  return link;
}

/**
 * A page may frame many matches, and a browser allows one server only six connections.
 * So only a match that is in play and on the screen keeps one.
 * @param {Feed} feed
 */
function restUnlessNeeded(feed) {
  let isOnScreen = true;
  const update = () => feed.rest(!isOnScreen || feed.timeline.latest.result !== null);
  feed.timeline.watch(update);
  new IntersectionObserver((changes) => {
    isOnScreen = Boolean(changes.at(-1)?.isIntersecting);
    update();
  }).observe(document.body);
}
