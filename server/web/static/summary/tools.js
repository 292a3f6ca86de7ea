// @ts-check
// What the viewer adds to a replay: its summary, its highlights, sharing, and hiding its result.

import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { playHighlights } from "./highlights.js";
import { keepSummary } from "./panel.js";
import { unspoiled } from "./part.js";
import { showSharing } from "./share.js";
import t from "./strings.js";

/**
 * @import { ToldSummary } from "server"
 * @import { Playback } from "../match/playback.js"
 * @import { Timeline } from "../match/timeline.js"
 *
 * @typedef {object} Viewer
 * @property {Timeline} timeline
 * @property {HTMLElement} stage
 * @property {any} board
 * @property {Playback} playback
 * @property {(seq: number | null) => string} linkTo
 *
 * @typedef {{ playback: Playback, element: HTMLElement }} Transport
 * @typedef {ReturnType<typeof summaryTools>} Tools
 */

/**
 * @param {() => Promise<ToldSummary>} read
 * @param {any} [feed] A saved replay has none, and so no address to share.
 */
export function summaryTools(read, feed) {
  /** @type {(() => Promise<void>) | undefined} */
  let refresh;
  /** @type {ToldSummary | undefined} */
  let latest;
  async function readAgain() {
    latest = await read();
    return latest;
  }
  return {
    hideResult,
    /** @type {(viewer: Viewer, panel: HTMLElement) => Promise<void>} */
    showSummary(viewer, panel) {
      refresh ??= keepSummary(viewer, panel, readAgain);
      return refresh();
    },
    /** @param {Viewer} viewer */
    playHighlights: async (viewer) => playHighlights(viewer, await readAgain()),
    /** @param {Viewer} viewer */
    share: (viewer) => showSharing(viewer, latest?.moments ?? [], feed),
  };
}

/** @param {Timeline} whole */
function hideResult(whole) {
  const timeline = unspoiled(whole);
  return { timeline, notice: (/** @type {Transport} */ transport) => hiddenNotice(timeline, transport) };
}

/**
 * It has a button of its own, as a phone's first screen ends above the replay's controls.
 * @param {Timeline} timeline
 * @param {Transport} transport
 */
function hiddenNotice(timeline, { playback, element: controls }) {
  function onclick() {
    if (!playback.isPlaying) playback.toggle();
    controls.scrollIntoView({ block: "nearest" });
  }
  const watch = h("button.small.primary", { type: "button", onclick }, icon("play"), t.watch);
  const element = h(".unspoiled", notice(null, h("span", t.isHidden), watch));
  timeline.watch(() => element.toggleAttribute("hidden", timeline.head === timeline.whole.head));
  return element;
}
