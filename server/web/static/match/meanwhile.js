// @ts-check
// The score and the board of a long match, for the time that its history takes to arrive.

import { fill, h } from "../lib/dom.js";
import { createBoard } from "./board.js";
import { createScore } from "./score.js";
import t from "./strings.js";
import { Timeline } from "./timeline.js";

// A shorter history is there about as soon as the board alone would be.
const LONG = 2000;

/**
 * For `openMatch`. It shows the state after event `at`, or else the latest.
 * @param {HTMLElement} main
 * @param {number} [at]
 */
export function boardMeanwhile(main, at) {
  /** @param {{ api: any, path: string, overview: { seq: number }, timeline: Timeline, status: string }} feed */
  return async (feed) => {
    const { api, path, overview, timeline } = feed;
    if (overview.seq <= LONG) return;
    // If this fails, the history still comes, or says why it doesn't.
    const asking = api.get(`${path}/state`, { at: at || null }).catch(() => null);
    const [state] = await Promise.all([asking, timeline.reached(1)]);
    if (!state || timeline.head >= overview.seq || feed.status === "closed") return;

    const still = new Timeline();
    still.append([{ ...timeline.frame(1), patch: [[[], state]] }]);
    const bar = h("progress", { max: overview.seq });
    timeline.watch(() => bar.setAttribute("value", String(timeline.head)));
    const progress = h("label.caption", h("span", t.historyArriving), bar);
    fill(main, h(".stage.meanwhile", createScore(still).element, createBoard(still).element, progress));
  };
}
