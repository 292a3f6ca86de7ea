// Writes to a match.

import { toast } from "../lib/components.js";
import { pause } from "../lib/waiting.js";
import { keepReceipt } from "./receipts.js";
import t from "./strings.js";

const FEED_PATIENCE_MS = 3000;

/**
 * Keeps the receipt, and resolves once the timeline has the events.
 * @param {any} feed
 * @param {"declarations" | "disputes" | "rulings"} kind
 * @param {object} body
 * @param {{ after?: number }} [options]
 * @returns {Promise<import("server").Committed>}
 */
export async function write(feed, kind, body, { after } = {}) {
  const { head } = feed.timeline;
  const answer = await feed.api.write(`${feed.path}/${kind}`, body, { after });
  keepReceipt(feed.id, answer.receipt);
  if (answer.receipt.seq <= head) toast(null, t.storedAlready);
  await Promise.race([feed.timeline.reached(answer.receipt.seq), pause(FEED_PATIENCE_MS)]);
  return answer;
}
