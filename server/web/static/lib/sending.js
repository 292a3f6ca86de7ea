// @ts-check
// Sends a write until its fate is known. One intention has one idempotency key, so it is stored at most once.

import { pause } from "./waiting.js";

const PATIENCE_MS = 10_000;
const RETRY_DELAYS_MS = [300, 1000, 3000];
const TOO_MANY_REQUESTS = 429;

/**
 * @typedef {{ status: number, isUncertain: boolean }} Failure
 * @typedef {{ get(name: string): any, set(name: string, value: unknown): unknown }} Shelf
 * @typedef {object} Persistence
 * @property {number[]} [retryDelaysMs] The wait before each further attempt.
 * @property {number | null} [patienceMs] How long one attempt may take. Null is for ever.
 */

/** 32 random hex digits: an idempotency key, or a nonce. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Calls `send` with the key of the last write to `route`, if that said the same and hasn't been seen to
 * succeed, and otherwise with a new one. A refusal keeps the key, as an earlier attempt may yet have been stored.
 * @template T
 * @param {Shelf} shelf
 * @param {string} route
 * @param {unknown} content
 * @param {(key: string) => Promise<T>} send
 */
export async function underOneKey(shelf, route, content, send) {
  const [name, request] = [unsettled(route), JSON.stringify(content)];
  const earlier = shelf.get(name);
  const key = earlier && earlier.request === request ? earlier.key : newKey();
  shelf.set(name, { request, key });
  const answer = await send(key);
  settleKey(shelf, route, key);
  return answer;
}

/**
 * The write under `key` is known to be stored, so the same again would be a new one.
 * @param {Shelf} shelf
 * @param {string} route
 * @param {string} key
 */
export function settleKey(shelf, route, key) {
  if (shelf.get(unsettled(route))?.key === key) shelf.set(unsettled(route), null);
}

/** @param {string} route */
const unsettled = (route) => `unsettled:${route}`;

/**
 * Repeats `attempt` while its fate is unknown.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} attempt
 * @param {Persistence} persistence
 * @returns {Promise<T>}
 */
export async function persist(attempt, { retryDelaysMs = RETRY_DELAYS_MS, patienceMs } = {}) {
  /** @type {Failure | undefined} */
  let doubt;
  for (const delay of [0, ...retryDelaysMs]) {
    if (delay) await pause(delay);
    try {
      return await within(patienceMs, attempt);
    } catch (error) {
      const failure = /** @type {Failure} */ (error);
      if (failure.isUncertain) doubt = failure;
      // A server that is too busy to look says nothing of the attempt before.
      else if (!(doubt && failure.status === TOO_MANY_REQUESTS)) throw failure;
    }
  }
  throw doubt;
}

/**
 * @template T
 * @param {number | null | undefined} ms
 * @param {(signal: AbortSignal) => Promise<T>} attempt
 */
function within(ms = PATIENCE_MS, attempt) {
  const request = new AbortController();
  const timer = ms === null ? undefined : setTimeout(() => request.abort(), ms);
  return attempt(request.signal).finally(() => clearTimeout(timer));
}
