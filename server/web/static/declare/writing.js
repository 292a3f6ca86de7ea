// Writes to a match. The playing page, the table screen and the referee's page all go by `send`.

import { Problem } from "../lib/api.js";
import { toast } from "../lib/components.js";
import { settleKey, underOneKey } from "../lib/sending.js";
import { thisBrowser, thisTab } from "../lib/storage.js";
import { Watched } from "../lib/watched.js";
import { keepReceipt } from "./receipts.js";
import t from "./strings.js";
import { Unanswered } from "./unanswered.js";

const LOOK_AGAIN_MS = 3000;
const CONFLICT = 409;
const unansweredOn = new WeakMap();

/** Tells `{ kind, body }` when a write whose answer was lost turns out to have been stored. */
export const storedAfterAll = new Watched();

/**
 * Sends a write under a key that the caller keeps, and keeps its receipt.
 * @returns {Promise<import("server").Committed>}
 */
export async function send({ id, api, path }, kind, body, options) {
  const answer = await api.write(`${path}/${kind}`, body, options);
  keepReceipt(id, answer.receipt);
  return answer;
}

/**
 * Sends a write that its author waits for, and resolves once the timeline has the events.
 * @param {any} feed
 * @param {"declarations" | "disputes" | "statements" | "rulings"} kind
 * @param {object} body
 * @param {{ after?: number }} [options]
 * @returns {Promise<import("server").Committed>}
 */
export async function write(feed, kind, body, { after } = {}) {
  const { head } = feed.timeline;
  const answer = await underOneKey(thisTab, `${feed.path}/${kind}`, body, (key) => {
    const kept = { kind, body, key, by: feed.overview.member, seen: head };
    return followUnanswered(feed).during(kept, () => send(feed, kind, body, { key, after }));
  });
  if (answer.receipt.seq <= head) toast(null, t.storedAlready);
  await feed.catchUp(answer.receipt.seq);
  return answer;
}

/** From here on, fetches the receipt of any write that is stored though its answer never comes. */
export function followUnanswered(feed) {
  if (unansweredOn.has(feed)) return unansweredOn.get(feed);
  const unanswered = new Unanswered(thisBrowser, feed.id);
  async function look() {
    try {
      if (unanswered.writes.length) await unanswered.lookUp(lastEntry(feed), (one) => wasStored(feed, one));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
    if (feed.status !== "closed") setTimeout(look, LOOK_AGAIN_MS);
  }
  unansweredOn.set(feed, unanswered);
  look();
  return unanswered;
}

function lastEntry({ timeline, overview: { member } }) {
  const commit = timeline.commits.findLast(({ first }) => timeline.frame(first).by === member);
  return { by: member, seq: commit?.first ?? 0 };
}

/** No match is ever at event 0, so this can store nothing. A key that is stored still gets its first answer. */
async function wasStored(feed, { kind, body, key }) {
  try {
    await send(feed, kind, body, { key, after: 0, retryDelaysMs: [] });
  } catch (problem) {
    if (problem.status === CONFLICT) return false;
    throw problem;
  }
  // The same declaration may be due again in another phase. A form that is still open keeps its key.
  if (kind === "declarations") settleKey(thisTab, `${feed.path}/${kind}`, key);
  storedAfterAll.tell({ kind, body });
  return true;
}
