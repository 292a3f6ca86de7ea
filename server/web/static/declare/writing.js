// Writes to a match, each stored at most once.

import { newKey } from "../lib/api.js";
import { thisTab } from "../lib/storage.js";
import { keepReceipt } from "./receipts.js";

const FEED_PATIENCE_MS = 3000;
const unsettled = new Map();

/**
 * `kind` is "declarations", "disputes" or "rulings". A write whose fate is unknown keeps its key, even
 * through a reload, for when it is sent again. Resolves once the timeline has its events.
 */
export async function write(feed, kind, body, { after } = {}) {
  const shelf = `unsettled:${feed.id}:${kind}`;
  const request = JSON.stringify([body, after]);
  const earlier = unsettled.get(shelf) ?? thisTab.get(shelf);
  const key = earlier?.request === request ? earlier.key : newKey();
  remember(shelf, { request, key });
  try {
    const answer = await feed.api.commit(`${feed.path}/${kind}`, body, { key, params: { after } });
    remember(shelf, null);
    keepReceipt(feed.id, answer.receipt);
    const givenUp = new Promise((resolve) => setTimeout(resolve, FEED_PATIENCE_MS));
    await Promise.race([feed.timeline.reached(answer.receipt.seq), givenUp]);
    return answer;
  } catch (problem) {
    if (!problem.isUncertain) remember(shelf, null);
    throw problem;
  }
}

function remember(shelf, attempt) {
  unsettled.set(shelf, attempt);
  thisTab.set(shelf, attempt);
}
