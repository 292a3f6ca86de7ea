// @ts-check
// A match's hash chain as this page has worked it out, so that it signs no hash on the server's word alone.

import { GENESIS, hashOfLine } from "../proof/crypto.js";

const BATCH = 500;

/** @typedef {{ seq: number, at: string, by: string, type: string, data: any, hash: string }} Line */

/** The server's event `seq` is missing, or doesn't follow from those before it. */
export class BrokenChain extends Error {
  /** @param {number} seq */
  constructor(seq) {
    super(`The chain breaks at event ${seq}`);
    this.seq = seq;
  }
}

export class Chain {
  /** @type {Line[]} Event `seq` is at `seq - 1`. */
  lines = [];
  /** @type {Promise<unknown>} */
  #busy = Promise.resolve();
  #shown;
  #fetch;

  /**
   * @param {(first: number, last: number) => Line[]} shown Those of these events that the page has.
   * @param {(after: number) => Promise<Line[]>} fetch The record's own lines.
   */
  constructor(shown, fetch) {
    this.#shown = shown;
    this.#fetch = fetch;
  }

  get head() {
    return this.lines.length;
  }

  /** @param {{ seq: number, hash: string }} receipt */
  has({ seq, hash }) {
    return this.lines[seq - 1]?.hash === hash;
  }

  /**
   * Resolves to the hash of event `seq`.
   * @param {number} seq
   */
  async reach(seq) {
    if (seq > this.head) {
      const extending = this.#busy.then(() => this.#extendTo(seq));
      this.#busy = extending.catch(() => {});
      await extending;
    }
    return this.lines[seq - 1].hash;
  }

  /**
   * The page may be behind, or show an older release's event with fields that its line lacks.
   * @param {number} seq
   */
  async #extendTo(seq) {
    while (this.head < seq) {
      if (await this.#take(this.#shown(this.head + 1, Math.min(seq, this.head + BATCH)))) continue;
      if (!(await this.#take(await this.#fetch(this.head)))) throw new BrokenChain(this.head + 1);
    }
  }

  /**
   * Keeps events for as long as each follows from the last, and returns how many did.
   * @param {Line[]} events
   */
  async #take(events) {
    const lines = events.map(({ seq, at, by, type, data, hash }) => ({ seq, at, by, type, data, hash }));
    const before = [this.lines.at(-1)?.hash ?? GENESIS, ...lines.map(({ hash }) => hash)];
    const hashes = await Promise.all(lines.map((line, index) => hashOfLine(before[index], line)));
    const broken = lines.findIndex(
      ({ seq, hash }, index) => seq !== this.head + 1 + index || hash !== hashes[index],
    );
    const sound = broken < 0 ? lines : lines.slice(0, broken);
    this.lines.push(...sound);
    return sound.length;
  }
}

/** @type {WeakMap<object, Chain>} */
const chains = new WeakMap();

/** @param {any} feed */
export function chainOf(feed) {
  const { api, path, timeline } = feed;
  const chain =
    chains.get(feed) ??
    new Chain(
      (first, last) => timeline.frames(first, last),
      async (after) => (await api.get(`${path}/events`, { after })).events,
    );
  chains.set(feed, chain);
  return chain;
}
