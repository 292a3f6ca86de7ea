// @ts-check
// Keeps a timeline's portraits up with its match. A match that has none never loads this.

import { pause } from "../lib/waiting.js";
import { PortraitLoader } from "./loading.js";

const RETRY_MS = 5000;

/**
 * Returns the function to call whenever they have changed.
 * @param {any} feed
 */
export function followPortraits(feed) {
  const loader = new PortraitLoader(feed.api, feed.path);
  let [isStale, isLoading] = [false, false];
  return async () => {
    isStale = true;
    if (isLoading) return;
    isLoading = true;
    while (isStale && feed.status !== "closed") {
      isStale = false;
      try {
        feed.timeline.portraits.show((await loader.load()).urls);
      } catch {
        isStale = true;
        await pause(RETRY_MS);
      }
    }
    isLoading = false;
  };
}
