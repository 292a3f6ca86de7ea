// @ts-check
// Lets a page draw, and answer its reader, during a long check.

import { pause } from "../lib/waiting.js";

const STINT_MS = 30;
let restedAt = 0;

/** A hidden tab has nothing to draw, and its timers may each take a second. */
export async function giveWay() {
  if (performance.now() - restedAt < STINT_MS || globalThis.document?.hidden) return;
  await pause(0);
  restedAt = performance.now();
}
