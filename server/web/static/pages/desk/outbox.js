// @ts-check
// What is typed at the desk, from its first key until the board shows it. It is all kept on a shelf, so it
// outlasts a reload and two tabs share it. It has no DOM.

import { newKey } from "../../lib/sending.js";
import { Watched } from "../../lib/watched.js";
import { BLANK, isSameSlip, typedOf } from "../../tournament/slip.js";

/** @import { ResultSheet, ShownPairing, Slip } from "server" */
/** @import { Typed } from "../../tournament/slip.js" */
/** @import { View } from "../../tournament/view.js" */

/**
 * One table of a round. Its `id` changes if the round is taken back and paired again.
 * @typedef {{ id: string, round: number, pairing: ShownPairing }} Table
 *
 * @typedef {object} Entry
 * @property {string} id Its table's.
 * @property {number} round
 * @property {number} table
 * @property {string} red
 * @property {string} blue
 * @property {Typed} typed
 * @property {string} reason
 * @property {(Slip | null)[]} replaces The results that its typist knew of. Any other is somebody else's.
 * @property {"draft" | "queued" | "saved" | "conflict" | "refused"} state
 * @property {Slip | null} [slip] What is sent, under `key`.
 * @property {string} [key]
 * @property {number} [seq] Where it was stored.
 * @property {Entry} [over] The slip that a draft was typed over, before it had got through.
 * @property {string} [trouble] Why it was refused, or has not got through yet.
 * @property {string} [outage] Why the server can't store it, if it has said.
 *
 * @typedef {object} Link
 * @property {(sheet: ResultSheet, options: { key: string, after: number }) => Promise<number>} send Gives its `seq`.
 * @property {() => Promise<unknown>} refresh Reads the board, and gives it to `see` if it has changed.
 *
 * @typedef {{ get(name: string): any, set(name: string, value: unknown): unknown, keys(prefix: string): string[] }} Shelf
 */

const RETRY_MS = 2000;
const MOVED_ON = 409;

/**
 * @param {View} view
 * @param {number} round
 * @returns {Table[]}
 */
export function tablesOf(view, round) {
  const takenBack = view.unpaired.filter((each) => each.round.number === round).length;
  return (view.pairings[round - 1]?.pairings ?? []).map((pairing) => {
    return { id: [round, takenBack, pairing.red, pairing.blue].join(" "), round, pairing };
  });
}

/**
 * A result that a match recorded is changed by a ruling, and takes no slip.
 * @param {ShownPairing} pairing
 */
export const isRecorded = ({ score, reported }) => Boolean(score) && !reported;

export class Outbox extends Watched {
  #shelf;
  #prefix;
  #link;
  #tables;
  #isSending = false;
  /** The last event that this desk knows all about. A slip is stored only directly after it. */
  #head = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {Shelf} shelf
   * @param {View} view
   * @param {Link} link
   */
  constructor(shelf, view, link) {
    super();
    this.#shelf = shelf;
    this.#prefix = `desk:${view.tournament.id}:`;
    this.#link = link;
    this.view = view;
    this.#tables = tablesById(view);
  }

  /** @returns {Entry[]} */
  get entries() {
    return this.#shelf.keys(this.#prefix).flatMap((name) => this.#shelf.get(name) ?? []);
  }

  /** Those whose round was taken back before they were saved. */
  get stranded() {
    return this.entries.filter((entry) => entry.state !== "saved" && !this.#tables.has(entry.id));
  }

  /**
   * @param {string} id
   * @returns {Entry | null}
   */
  entry(id) {
    return this.#shelf.get(this.#prefix + id) ?? null;
  }

  /**
   * What a table's fields hold.
   * @param {Table} table
   */
  typed({ id, pairing: { score } }) {
    return this.entry(id)?.typed ?? (score ? typedOf(score, this.view.carrier_hp) : BLANK);
  }

  /** @param {View} view */
  see(view) {
    this.view = view;
    this.#tables = tablesById(view);
    for (const { id, state, seq = 0 } of this.entries) {
      if (state === "saved" && seq <= view.seq) this.#shelf.set(this.#prefix + id, null);
    }
    this.tell();
    this.flush();
  }

  /**
   * @param {Table} table
   * @param {Typed} typed
   * @param {string} [reason]
   */
  type(table, typed, reason) {
    const { id, round, pairing } = table;
    const earlier = this.entry(id);
    const replaces =
      earlier && earlier.state !== "conflict"
        ? earlier.replaces
        : [...(earlier?.replaces ?? []), pairing.score];
    reason ??= earlier?.state === "saved" ? "" : (earlier?.reason ?? "");
    const over = earlier && earlier.state !== "draft" && earlier.state !== "saved" ? earlier : earlier?.over;
    const { red, blue } = pairing;
    this.#keep({ id, round, table: pairing.table, red, blue, typed, reason, replaces, over, state: "draft" });
  }

  /**
   * Returns at once. The slip is sent until it is stored or refused.
   * @param {Table} table
   * @param {Slip | null} slip
   */
  save(table, slip) {
    const earlier = this.entry(table.id);
    if (earlier?.state === "queued" && isSameSlip(earlier.slip ?? null, slip)) return;
    this.type(table, typedOf(slip, this.view.carrier_hp));
    const { over: _, ...entry } = /** @type {Entry} */ (this.entry(table.id));
    this.#keep({ ...entry, state: "queued", slip, key: newKey(), replaces: [...entry.replaces, slip] });
    this.flush();
  }

  /**
   * Whatever it was typed over comes back.
   * @param {string} id
   */
  discard(id) {
    this.#shelf.set(this.#prefix + id, this.entry(id)?.over ?? null);
    this.tell();
    this.flush();
  }

  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    let hasSent = false;
    for (let entry = this.#next(); entry; entry = this.#next()) {
      hasSent = await this.#send(entry);
      if (hasSent) continue;
      this.#retry = setTimeout(() => this.flush(), RETRY_MS);
      break;
    }
    this.#isSending = false;
    if (hasSent) await this.#link.refresh();
  }

  #next() {
    const waiting = this.entries.filter((entry) => entry.state === "queued" && this.#tables.has(entry.id));
    return waiting.find(({ trouble }) => !trouble) ?? waiting.at(0);
  }

  /**
   * Resolves to whether it is worth going on at once.
   * @param {Entry} entry
   */
  async #send(entry) {
    const { round, red, blue, slip = null, key = "", replaces } = entry;
    const { score } = /** @type {Table} */ (this.#tables.get(entry.id)).pairing;
    if (!replaces.some((known) => isSameSlip(known, score))) {
      this.#settle(entry, { state: "conflict" });
      return true;
    }
    const after = Math.max(this.#head, this.view.seq);
    try {
      const seq = await this.#link.send(
        { round, red, blue, slip, reason: entry.reason.trim() || null },
        { key, after },
      );
      if (seq === after + 1) this.#head = seq;
      if (seq > this.view.seq) this.#settle(entry, { state: "saved", seq });
      else if (this.entry(entry.id)?.key === key) this.discard(entry.id);
      return true;
    } catch (error) {
      const { status, isRefusal, message, outage } =
        /** @type {{ status: number, isRefusal: boolean, message: string, outage?: string }} */ (error);
      if (status === MOVED_ON) {
        await this.#link.refresh();
        return this.view.seq > after;
      }
      this.#settle(entry, { state: isRefusal ? "refused" : "queued", trouble: message, outage });
      return isRefusal;
    }
  }

  /**
   * It may have been typed over while it was on its way.
   * @param {Entry} sent
   * @param {Partial<Entry>} change
   */
  #settle(sent, change) {
    if (this.entry(sent.id)?.key === sent.key) this.#keep({ ...sent, trouble: undefined, ...change });
  }

  /** @param {Entry} entry */
  #keep(entry) {
    this.#shelf.set(this.#prefix + entry.id, entry);
    this.tell();
  }
}

/** @param {View} view */
function tablesById(view) {
  const tables = view.pairings.flatMap(({ number }) => tablesOf(view, number));
  return new Map(tables.map((table) => [table.id, table]));
}
