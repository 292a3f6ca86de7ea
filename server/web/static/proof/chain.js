// @ts-check
// Follows the hash chain through any record, a match's or a tournament's.

/** @import { Receipt } from "server" */
/** @import { Finding, Line } from "./findings.js" */

import { GENESIS, hashOfLine } from "./crypto.js";
import { findingsOf, Unreadable } from "./findings.js";
import { hasJust, isObject, parseLine } from "./lines.js";
import { giveWay } from "./pacing.js";
import { isReceipt } from "./vouching.js";

const FORMAT = 1;
const TIME = /^(?!0000)\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const found = findingsOf("chain");

/**
 * `events` run as far as the `fault`, if there is one.
 * @param {string[]} lines
 * @param {(share: number) => void} onProgress
 * @returns {Promise<{ first: Line, events: Line[], fault: Finding | null, receipt: Receipt | null }>}
 */
export async function followChain(lines, onProgress) {
  const first = firstEvent(lines[0]);
  const receipt = receiptIn(lines);
  const count = lines.length - (receipt ? 1 : 0);
  /** @type {Line[]} */
  const events = [];
  for (let seq = 1; seq <= count; seq++) {
    const event = eventIn(lines[seq - 1], seq);
    const code = await breakAt(event, seq, events.at(-1));
    if (code) return { first, events, fault: found("failed", code, { seq, stated: event.seq }), receipt };
    events.push(event);
    onProgress(seq / count);
    await giveWay();
  }
  return { first, events, fault: null, receipt };
}

/**
 * @param {Line} event
 * @param {number} seq
 * @param {Line | undefined} previous
 */
async function breakAt(event, seq, previous) {
  if (event.seq !== seq) return "wrong_seq";
  if (event.hash !== (await hashOfLine(previous?.hash ?? GENESIS, event))) return "wrong_hash";
  const { at } = event;
  // A date such as 30 February is read as one in March, and so doesn't come back the same.
  const isTime = TIME.test(at) && new Date(at).toJSON() === at;
  return isTime && at >= (previous?.at ?? "") ? null : "bad_time";
}

/**
 * Its format is asked before anything else, as another format might hash its lines another way.
 * @param {string} text
 */
function firstEvent(text) {
  const { type, data } = parseLine(text, 1) ?? {};
  if (["match_created", "tournament_created"].includes(type) && data?.format !== FORMAT)
    throw new Unreadable("unknown_format");
  return eventIn(text, 1);
}

/**
 * @param {string} text
 * @param {number} line
 * @returns {Line}
 */
function eventIn(text, line) {
  const event = parseLine(text, line);
  const isEvent =
    hasJust(event, "at,by,data,hash,seq,type") &&
    Number.isInteger(event.seq) &&
    isObject(event.data) &&
    [event.at, event.by, event.hash, event.type].every((field) => typeof field === "string");
  if (!isEvent) throw new Unreadable("not_an_event", { line });
  return event;
}

/** @param {string[]} lines */
function receiptIn(lines) {
  const line = lines.length;
  const last = parseLine(lines[line - 1], line);
  if (!hasJust(last, "receipt")) return null;
  if (!isReceipt(last.receipt)) throw new Unreadable("not_a_receipt");
  return last.receipt;
}
