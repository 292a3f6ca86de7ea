// @ts-check
// Writes to a match whose answers never came. If one was stored, its receipt is fetched all the same.

/** @import { Committed } from "server" */
/** @import { Shelf } from "../lib/sending.js" */

const MOST_KEPT = 20;

/**
 * @typedef {object} Write
 * @property {string} kind
 * @property {object} body
 * @property {string} key
 * @property {string} by
 * @property {number} seen It is none of the events up to this one.
 */

export class Unanswered {
  /** @type {Set<string>} The keys that this page is waiting to hear about. */
  #asking = new Set();
  #shelf;
  #name;

  /**
   * @param {Shelf} shelf
   * @param {string} match
   */
  constructor(shelf, match) {
    this.#shelf = shelf;
    this.#name = `unanswered:${match}`;
  }

  /** @returns {Write[]} */
  get writes() {
    return this.#shelf.get(this.#name) ?? [];
  }

  /**
   * Keeps `write` from before `send` until its answer, so that it outlasts the page.
   * @param {Write} write
   * @param {() => Promise<Committed>} send
   */
  async during(write, send) {
    const earlier = this.writes.find(({ key }) => key === write.key);
    this.#keep(write.key, earlier ?? write);
    this.#asking.add(write.key);
    try {
      const answer = await send();
      this.#keep(write.key, null);
      return answer;
    } catch (problem) {
      if (!earlier && !(/** @type {{ isUncertain?: boolean }} */ (problem).isUncertain))
        this.#keep(write.key, null);
      throw problem;
    } finally {
      this.#asking.delete(write.key);
    }
  }

  /**
   * Asks about each write that could be among its author's entries, of which the last is event `seq`.
   * @param {{ by: string, seq: number }} last
   * @param {(write: Write) => Promise<boolean>} wasStored It throws if it can't tell.
   */
  async lookUp({ by, seq }, wasStored) {
    for (const write of this.writes) {
      if (write.by !== by || write.seen >= seq || this.#asking.has(write.key)) continue;
      this.#asking.add(write.key);
      try {
        const isStored = await wasStored(write);
        const isKept = this.writes.some(({ key }) => key === write.key);
        if (isKept) this.#keep(write.key, isStored ? null : { ...write, seen: seq });
      } finally {
        this.#asking.delete(write.key);
      }
    }
  }

  /**
   * @param {string} key
   * @param {Write | null} write
   */
  #keep(key, write) {
    const kept = [...this.writes.filter((other) => other.key !== key), ...(write ? [write] : [])];
    this.#shelf.set(this.#name, kept.length ? kept.slice(-MOST_KEPT) : null);
  }
}
