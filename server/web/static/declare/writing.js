// Writes to a match. The playing page, the table screen and the referee's page all go by `send`.

import { objection } from "../forms/actions.js";
import { Problem } from "../lib/api.js";
import { toast } from "../lib/components.js";
import { writeSince } from "../lib/repeats.js";
import { settleKey, underOneKey } from "../lib/sending.js";
import { thisBrowser, thisTab } from "../lib/storage.js";
import { Watched } from "../lib/watched.js";
import { BrokenChain, chainOf } from "./chain.js";
import { deviceKey, sign } from "./device.js";
import device from "./device-strings.js";
import { keepReceipt } from "./receipts.js";
import { Signer } from "./signing.js";
import t from "./strings.js";
import { Unanswered } from "./unanswered.js";

const LOOK_AGAIN_MS = 3000;
const CONFLICT = 409;
const unansweredOn = new WeakMap();

/** Tells `{ kind, body }` when a write whose answer was lost turns out to have been stored. */
export const storedAfterAll = new Watched();

export function signerOf(feed) {
  const author = { match: feed.id, by: feed.overview.member };
  return new Signer(author, chainOf(feed), { key: deviceKey, sign }, thisBrowser);
}

/**
 * Signs a write if this browser can, sends it under a key that the caller keeps, and keeps its receipt.
 * Without an `after`, `seen` is the last event that its author knew of.
 * @returns {Promise<import("server").Committed>}
 */
export async function send(feed, kind, body, { seen = feed.timeline.head, ...options }) {
  // The signature is over the body as the server will parse it, which has nothing undefined.
  const parsed = JSON.parse(JSON.stringify(body));
  const entry = { route: kind, body: parsed, key: options.key, seen: options.after ?? seen };
  try {
    return await signerOf(feed).send(entry, (signed) => post(feed, kind, parsed, signed, options));
  } catch (error) {
    throw error instanceof BrokenChain ? objection(device.brokenChain(error.seq)) : error;
  }
}

async function post({ id, api, path }, kind, body, signed, options) {
  const headers = signed && {
    "Flattop-Key": signed.key,
    "Flattop-Seen": signed.seen,
    "Flattop-Signature": signed.signature,
  };
  const answer = await api.write(`${path}/${kind}`, body, { ...options, headers });
  keepReceipt(id, answer.receipt);
  return answer;
}

/**
 * Sends a write that its author waits for, and resolves once the timeline has the events.
 * @param {any} feed
 * @param {"declarations" | "disputes" | "statements" | "rulings"} kind
 * @param {object} body
 * @param {{ after?: number, seen?: number, shown?: number }} [options] `shown` is for a write
 *   that may be meant a second time: see `writeSince`.
 * @returns {Promise<import("server").Committed>}
 */
export async function write(feed, kind, body, { after, seen, shown = 0 } = {}) {
  const { head } = feed.timeline;
  function sendUnder(key) {
    const kept = { kind, body, key, by: feed.overview.member, seen: head };
    return followUnanswered(feed).during(kept, () => send(feed, kind, body, { key, after, seen }));
  }
  const route = `${feed.path}/${kind}`;
  const answer = await writeSince(shown, () => underOneKey(thisTab, route, body, sendUnder));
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
  const signer = signerOf(feed);
  const signed = signer.unsettled.find((sent) => sent.key === key)?.signed;
  try {
    await post(feed, kind, body, signed, { key, after: 0, retryDelaysMs: [] });
  } catch (problem) {
    if (problem.status === CONFLICT) return false;
    throw problem;
  }
  // A form that is still open may send it again, and must find the same signature.
  if (!signed) signer.settle(key);
  // The same declaration may be due again in another phase. A form that is still open keeps its key.
  if (kind === "declarations") settleKey(thisTab, `${feed.path}/${kind}`, key);
  storedAfterAll.tell({ kind, body });
  return true;
}
