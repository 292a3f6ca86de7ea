// @ts-check
// Each entry's signature, and the marks that follow it: all that can be checked without knowing whose a key is.

/** @import { Line } from "./findings.js" */

import { canonical, entryBytes } from "./canonical.js";
import { isGenuine } from "./crypto.js";
import { Fault } from "./findings.js";

/**
 * @typedef {object} Entry
 * @property {number} seq
 * @property {number} last The `seq` that ends its commit.
 * @property {string} by
 * @property {string | null} key
 * @property {boolean} isMarked Whether its author had another key of their own.
 * @property {{ issued_by: string, issued_at: string } | null} link
 *
 * @typedef {{ seq: number, author: string, key: string, by: string }} NewKey
 */

const SYSTEM = "system";
const ROUTES = new Map([
  ["declared", "declarations"],
  ["disputed", "disputes"],
  ["statement_made", "statements"],
  ["ruled", "rulings"],
]);
export const OPENINGS = [...ROUTES.keys(), "match_created", "match_resumed", "match_adopted", "key_vouched"];
const MARKS = ["signed", "link_used", "key_claimed", "signer_differs"];
const FRESH_STARTS = ["phase_started", "rewound", "dice_committed"];

/** Takes a match's commits in order, and throws a Fault at the first that is false. */
export class Entries {
  /** @type {Entry[]} */
  entries = [];
  /** @type {NewKey[]} */
  newKeys = [];
  /** @type {Map<string, string>} */
  #ownKeys = new Map();
  /** @type {Map<string, number>} By author and key. */
  #lastSigned = new Map();
  #freshStart = 1;
  #awaited = 1;
  #events;
  #inFull;

  /**
   * @param {Line[]} events With their defaults written out.
   * @param {(type: string, data: unknown) => unknown} inFull Writes out those of a request's body.
   */
  constructor(events, inFull) {
    this.#events = events;
    this.#inFull = inFull;
  }

  /** @param {Line[]} commit */
  async take(commit) {
    const [opening] = commit;
    const isEntry = ROUTES.has(opening.type);
    if (isEntry === (opening.by === SYSTEM)) throw new Fault("wrong_author", opening.seq);
    const marks = isEntry ? await this.#enter(commit) : 0;
    for (const [index, { seq, by, type, data }] of commit.entries()) {
      if (index && by !== SYSTEM) throw new Fault("wrong_author", seq);
      if (index > marks && MARKS.includes(type)) throw new Fault("wrong_mark", seq);
      if (FRESH_STARTS.includes(type)) this.#freshStart = seq;
      if (type === "roll_awaited") this.#awaited = data.declared;
      if (type === "key_accepted" && canonical(opening.data.accept_key ?? null) !== canonical(data))
        throw new Fault("key_not_ruled", seq, { author: data.author });
      if (type === "key_accepted" || type === "key_vouched") {
        this.#ownKeys.set(data.author, data.key);
        this.newKeys.push({ seq, author: data.author, key: data.key, by: opening.by });
      }
    }
  }

  /**
   * Returns how many marks are due.
   * @param {Line[]} commit
   */
  async #enter(commit) {
    const [entry, ...rest] = commit;
    const { seq, by: author } = entry;
    const signed = rest[0]?.type === "signed" ? rest.shift()?.data : null;
    const link = rest[0]?.type === "link_used" ? rest.shift()?.data : null;
    const key = signed?.key ?? null;
    const own = this.#ownKeys.get(author);
    // Disputes and statements are taken from any key or none, so that nobody is locked out.
    const binds = entry.type === "declared" || entry.type === "ruled";
    const { dice, signatures } = this.#events[0].data.setup;
    if (binds && (dice === "joint" || signatures === "required") && (!key || key !== (own ?? key)))
      throw new Fault("own_key_needed", seq, { author });
    if (signed) await this.#checkSignature(entry, signed, binds);

    const isMarked = own !== undefined && own !== key;
    const due = isMarked ? "signer_differs" : !own && key && binds && "key_claimed";
    const marks = commit.length - 1 - rest.length;
    const misnamed = commit.slice(1, marks + 1).find(({ data }) => data.author !== author);
    if (misnamed) throw new Fault("wrong_mark", misnamed.seq);
    if (due && (rest[0]?.type !== due || canonical(rest[0].data) !== canonical({ author, key: own ?? key })))
      throw new Fault("wrong_mark", seq + marks + 1);
    if (due === "key_claimed") this.#ownKeys.set(author, key);
    this.entries.push({ seq, last: seq + commit.length - 1, by: author, key, isMarked, link });
    return marks + (due ? 1 : 0);
  }

  /**
   * @param {Line} entry
   * @param {{ key: string, seen: number, signature: string, body: unknown }} signed
   * @param {boolean} binds
   */
  async #checkSignature({ seq, by, type, data }, { key, seen, signature, body }, binds) {
    const fault = (/** @type {string} */ code) => new Fault(code, seq, { author: by });
    if (seen < 1 || seen >= seq) throw fault("entry_forged");
    const route = /** @type {string} */ (ROUTES.get(type));
    const signed = {
      route,
      match: this.#events[0].data.match,
      by,
      seenHash: this.#events[seen - 1].hash,
      body,
    };
    if (!(await isGenuine(key, signature, entryBytes(signed)))) throw fault("entry_forged");
    if (canonical(this.#inFull(type, body)) !== canonical(data)) throw fault("body_differs");
    const signer = `${by} ${key}`;
    const least = [
      this.#lastSigned.get(signer),
      binds && this.#freshStart,
      data.type === "share" && this.#awaited,
    ];
    if (least.some((earliest) => earliest && seen < earliest)) throw fault("entry_stale");
    this.#lastSigned.set(signer, seq);
  }
}
