// A match for a projector: the score, the clock, the board and what has just happened.

import { startPublicPage } from "../../joining/public.js";
import { iconButton } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { idInAddress, languageSwitch, setTitle } from "../../lib/page.js";
import { createBoard } from "../../match/board.js";
import { createCaption } from "../../match/caption.js";
import { createClock } from "../../match/clock.js";
import { createDeadline } from "../../match/deadline.js";
import { openMatch } from "../../match/feed.js";
import { connectionStatus } from "../../match/heading.js";
import { boardMeanwhile } from "../../match/meanwhile.js";
import { titleOf } from "../../match/reading.js";
import { createScore } from "../../match/score.js";
import { createLineUp } from "./line-up.js";
import t from "./strings.js";

const id = idInAddress();

startPublicPage(id, { wide: true, bare: true, projector: true }, async (main, token) => {
  const feed = await openMatch(id, token, boardMeanwhile(main));
  // Nobody is at a projector to take down a match that has been withdrawn.
  feed.watch(() => feed.status === "closed" && location.reload());
  const { timeline } = feed;
  const title = titleOf(timeline.setup);
  const tools = h(
    ".tools",
    languageSwitch(),
    document.fullscreenEnabled && iconButton("fit", t.fullScreen, toggleFullScreen),
  );
  const name = h("h1", h("a", { href: feed.path }, title));
  const header = h("header", name, connectionStatus(feed), tools, createClock(feed), createDeadline(feed));
  const [score, board, caption] = [createScore, createBoard, createCaption].map(
    (create) => create(timeline, { follows: true }).element,
  );
  setTitle(title);
  const arena = h(".arena", createLineUp(timeline, "red"), board, createLineUp(timeline, "blue"));
  fill(main, h(".stage", header, score, arena, caption));
});

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}
