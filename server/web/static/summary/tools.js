// @ts-check
// What the viewer adds to a replay: its summary, its highlights, sharing, and hiding its result.

import { playHighlights } from "./highlights.js";
import { keepSummary } from "./panel.js";
import { unspoiled } from "./part.js";
import { showSharing } from "./share.js";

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
    unspoiled,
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
