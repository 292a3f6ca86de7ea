// @ts-check
// The moment on show as a PNG: a stage of its own, so that a phone makes the same picture as a desktop.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateAndTime, language } from "../lib/language.js";
import { createBoard } from "../match/board.js";
import { createCaption } from "../match/caption.js";
import { titleOf } from "../match/reading.js";
import { createScore } from "../match/score.js";
import { Part } from "./part.js";
import { rasterise } from "./raster.js";

/** @import { Viewer } from "./tools.js" */

/**
 * Resolves to a data URL.
 * @param {Viewer} viewer
 * @param {{ title: string, text: string }} [keyMoment] Its words take the place of the log's.
 */
export async function pictureOf({ timeline, board: shown }, keyMoment) {
  const still = new Part(timeline.whole, timeline.head);
  still.seek(timeline.seq);
  const board = createBoard(still, { follows: true });
  const heading = h(
    "header",
    h("h2", titleOf(still.setup)),
    h("span.muted", dateAndTime(still.frame(1).at)),
    h("span.maker", icon("carrier"), "Flattop"),
  );
  const parts = [createScore(still), board, createCaption(still)].map(({ element }) => element);
  const stage = h(".stage.picture", { lang: language }, heading, parts);
  if (keyMoment) fill(stage.querySelector(".caption p"), h("b", keyMoment.title), keyMoment.text);
  const wings = document.body.appendChild(h(".wings", { inert: true }, stage));
  try {
    await laidOut();
    if (shown.canvas?.classList.contains("held")) board.focus(inView(shown));
    return await rasterise(stage);
  } finally {
    wings.remove();
  }
}

/** A board learns its size only after a frame has been drawn. */
async function laidOut() {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

/**
 * Two points across the middle of what the reader has zoomed in on. A board adds room round them.
 * @param {any} board
 */
function inView({ canvas, geometry }) {
  const { x, y, width, height } = canvas.viewBox.baseVal;
  return [0.25, 0.75].map((share) => geometry.toBoard([x + share * width, y + share * height]));
}
