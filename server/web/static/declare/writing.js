// Writes to a match, each stored at most once.

import { newKey } from "../lib/api.js";
import { thisTab } from "../lib/storage.js";
import { pause } from "../lib/waiting.js";
import { keepReceipt } from "./receipts.js";

const FEED_PATIENCE_MS = 3000;

/**
 * `kind` is "declarations", "disputes" or "rulings". A write whose fate is unknown keeps its key, even
 * through a reload, for when it is sent again. Resolves once the timeline has its events.
 */
export async function write(feed, kind, body, { after } = {}) {
  const shelf = `unsettled:${feed.id}:${kind}`;
  const request = JSON.stringify([body, after]);
  const earlier = thisTab.get(shelf);
  const key = earlier?.request === request ? earlier.key : newKey();
  thisTab.set(shelf, { request, key });
  try {
    const answer = await feed.api.commit(`${feed.path}/${kind}`, body, { key, params: { after } });
    thisTab.set(shelf, null);
    keepReceipt(feed.id, answer.receipt);
    await Promise.race([feed.timeline.reached(answer.receipt.seq), pause(FEED_PATIENCE_MS)]);
    return answer;
  } catch (problem) {
    if (!problem.isUncertain) thisTab.set(shelf, null);
    throw problem;
  }
}
