// @ts-check
// Signs a person's entries, so that not even a dishonest server can enter one twice, or in a later phase.
//
// An entry keeps its signature until that is refused. A second is made only over a history that lacks the first.
// Whichever of the two the server then enters, the other has seen too little to follow it.

/** @import { Shelf } from "../lib/keyring.js" */
/** @import { Chain } from "./chain.js" */

import { entryBytes } from "../proof/canonical.js";

const MOST_KEPT = 40;
const MOST_SIGNINGS = 3;
const UNAUTHORISED = 401;
const PLEAS = ["disputes", "statements"];

/**
 * @typedef {{ key: string, seen: number, signature: string }} Signed
 * @typedef {{ route: string, body: any, key: string, seen: number }} Entry `key` is its idempotency key.
 * @typedef {Entry & { signed: Signed | null, isRefused?: boolean }} Sent
 * @typedef {{ status: number, isRefusal: boolean, cause?: string, details?: { least: number } }} Problem
 * @typedef {{ key: () => Promise<string | null>, sign: (message: Uint8Array<ArrayBuffer>) => Promise<string> }} Device
 */

export class Signer {
  #author;
  #chain;
  #device;
  #shelf;

  /**
   * @param {{ match: string, by: string }} author
   * @param {Chain} chain
   * @param {Device} device
   * @param {Shelf} shelf
   */
  constructor(author, chain, device, shelf) {
    this.#author = author;
    this.#chain = chain;
    this.#device = device;
    this.#shelf = shelf;
  }

  /** @returns {Sent[]} What any tab has sent and not seen to be stored, signed or not. */
  get unsettled() {
    return this.#shelf.keys(this.#nameOf("")).flatMap((name) => this.#shelf.get(name) ?? []);
  }

  /**
   * @template T
   * @param {Entry} entry `seen` is the last event that its author knew of.
   * @param {(signed: Signed | null) => Promise<T>} request
   * @returns {Promise<T>}
   */
  async send(entry, request) {
    for (let { seen } = entry, count = 1; ; count++) {
      const sent = await this.#signed({ ...entry, seen });
      this.#keep(sent);
      try {
        const answer = await request(sent.signed);
        this.settle(entry.key);
        return answer;
      } catch (error) {
        const { isRefusal, status, cause, details } = /** @type {Problem} */ (error);
        if (isRefusal || status === UNAUTHORISED) this.#keep({ ...sent, isRefused: true });
        if (cause !== "seen_too_little" || !details || count === MOST_SIGNINGS) throw error;
        seen = Math.max(entry.seen, details.least);
        if (!(await this.#stillMeans(entry, seen))) throw error;
      }
    }
  }

  /**
   * The entry under this idempotency key is known to be stored.
   * @param {string} key
   */
  settle(key) {
    this.#shelf.set(this.#nameOf(key), null);
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<Sent>}
   */
  async #signed(entry) {
    const key = await this.#device.key();
    const { route, body, seen } = entry;
    const earlier = /** @type {Sent | null} */ (this.#shelf.get(this.#nameOf(entry.key)));
    if (earlier && !earlier.isRefused && JSON.stringify(earlier.body) === JSON.stringify(body))
      return earlier;
    if (!key) return { ...entry, signed: null };
    // A history that doesn't add up can't be signed, but must not stop anybody complaining of it.
    const seenHash = await this.#chain.reach(seen).catch((error) => {
      if (!PLEAS.includes(route) || !("seq" in error)) throw error;
    });
    if (!seenHash) return { ...entry, signed: null };
    const signature = earlier?.signed?.signature;
    if (
      earlier &&
      this.#chain.lines.some(({ type, data }) => type === "signed" && data.signature === signature)
    )
      return { ...earlier, isRefused: false };
    const message = entryBytes({ ...this.#author, route, seenHash, body });
    return { ...entry, signed: { key, seen, signature: await this.#device.sign(message) } };
  }

  /**
   * Somebody's roll, or an entry from another tab, leaves an order as it was meant. A new phase doesn't.
   * @param {Entry} entry
   * @param {number} seq
   */
  async #stillMeans({ route, seen }, seq) {
    if (PLEAS.includes(route)) return true;
    await this.#chain.reach(seq);
    return !this.#chain.lines
      .slice(seen)
      .some(
        ({ type, data }) =>
          ["phase_started", "rewound"].includes(type) || (type === "dice_committed" && !data.after_roll),
      );
  }

  /**
   * Each has a name of its own, so that two tabs can't overwrite each other's.
   * @param {Sent} sent
   */
  #keep(sent) {
    const others = this.unsettled.filter(({ key }) => key !== sent.key).sort((a, b) => b.seen - a.seen);
    for (const { key } of others.slice(MOST_KEPT)) this.settle(key);
    this.#shelf.set(this.#nameOf(sent.key), sent);
  }

  /** @param {string} key */
  #nameOf(key) {
    return `sent:${this.#author.match}:${this.#author.by}:${key}`;
  }
}
