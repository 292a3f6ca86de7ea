// @ts-check
// Finds the entries in a person's name that this browser didn't make.

/** @import { Receipt } from "server" */
/** @import { Line } from "./chain.js" */
/** @import { Sent } from "./signing.js" */

import { entryBytes } from "../proof/canonical.js";
import { isGenuine } from "../proof/crypto.js";

/** @type {Record<string, string>} */
const ROUTES = {
  declared: "declarations",
  disputed: "disputes",
  statement_made: "statements",
  ruled: "rulings",
};
// The record may spell an entry's other fields differently from its request.
const TELLING = ["type", "unit", "target", "weapon", "seq", "dispute", "rewind_to"];
export const UNSIGNED = "unsigned";

/** @typedef {{ seq: number, key: string, isForged?: boolean }} Stray `key` may be UNSIGNED. */

export class Elsewhere {
  /** @type {(Stray & { last: number })[]} All but those that this device has truly signed. */
  #unproved = [];
  #read = 0;
  #lastSigned = 0;
  #timeline;
  #own;

  /**
   * @param {any} timeline
   * @param {{ match: string, by: string, key: string | null }} own
   */
  constructor(timeline, own) {
    this.#timeline = timeline;
    this.#own = own;
  }

  /** Takes in the commits that have come since the last time. One call must end before the next begins. */
  async readOn() {
    const timeline = this.#timeline;
    for (const { first, last } of timeline.commits.slice(this.#read)) {
      this.#read++;
      const [entry, next] = [timeline.frame(first), timeline.frame(first + 1)];
      if (entry.by !== this.#own.by) continue;
      const signed = next?.type === "signed" ? next.data : null;
      const key = signed?.key ?? UNSIGNED;
      const isOwnKey = key === this.#own.key;
      if (isOwnKey && (await this.#holds(entry, signed))) this.#lastSigned = first;
      else this.#unproved.push({ seq: first, last, key, isForged: isOwnKey });
    }
  }

  /**
   * An unsigned entry is this browser's if it has the receipt, or still waits to hear of just such an entry.
   * @param {Receipt[]} receipts
   * @param {Sent[]} unsettled
   * @returns {Stray[]}
   */
  strays(receipts, unsettled) {
    const answered = new Set(receipts.map(({ hash }) => hash));
    const waiting = new Set(unsettled.filter(({ signed, isRefused }) => !signed && !isRefused));
    // On joint dice a captain also keeps receipts for other people's commits.
    const mayBeUnsigned = !(this.#own.key && this.#timeline.setup.dice === "joint");
    return this.#unproved.flatMap(({ last, ...stray }) => {
      if (stray.key !== UNSIGNED || !mayBeUnsigned) return stray;
      if (answered.has(this.#timeline.frame(last).hash)) return [];
      const entry = this.#timeline.frame(stray.seq);
      const sent = [...waiting].find((one) => one.seen < stray.seq && isAlike(one, entry));
      return sent && waiting.delete(sent) ? [] : stray;
    });
  }

  /**
   * @param {Line} entry
   * @param {{ key: string, seen: number, signature: string, body: any }} signed
   */
  async #holds(entry, { key, seen, signature, body }) {
    const route = ROUTES[entry.type];
    if (seen < this.#lastSigned || seen >= entry.seq || !isAlike({ route, body }, entry)) return false;
    const seenHash = this.#timeline.frame(seen)?.hash;
    return isGenuine(key, signature, entryBytes({ ...this.#own, route, seenHash, body }));
  }
}

/**
 * @param {{ route: string, body: any }} request
 * @param {Line} entry
 */
const isAlike = ({ route, body }, { type, data }) =>
  route === ROUTES[type] && TELLING.every((name) => (body?.[name] ?? null) === (data[name] ?? null));
