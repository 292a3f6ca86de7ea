// @ts-check
// Works out what a file is, from what it holds, and examines the records in it.

/** @import { Receipt } from "server" */
/** @import { Examined } from "./record.js" */
/** @import { Shapes } from "./shapes.js" */
/** @import { Member } from "./zip.js" */

import { sha256 } from "./crypto.js";
import { findingsOf, Unreadable } from "./findings.js";
import { isObject, linesOf, parseLine, textOf } from "./lines.js";
import { examine } from "./record.js";
import { isReceipt } from "./vouching.js";
import { membersOf } from "./zip.js";

export const MOST_RECORD_MB = 64;
export const MOST_ARCHIVE_MB = 256;
const MEGABYTE = 2 ** 20;
const RECORD = /\.jsonl$/i;
const STANDINGS = /\.standings\.csv$/;
const PICTURE = /(?:^|\/)pictures\/([^/]+)\/([0-9a-f]{64})\.jpg$/;
// No record names a portrait, so there is nothing to check one against.
const PORTRAIT = /(?:^|\/)portraits\/[^/]+\/[0-9]+\.[^/]+\.jpg$/;

/** @typedef {{ receipts: Receipt[] } | { lines: string[] } | { members: Member[] }} Contents */

/**
 * Needs no WebCrypto. Throws Unreadable.
 * @param {Blob} file
 * @returns {Promise<Contents>}
 */
export async function contentsOf(file) {
  requireWithin(file.size, MOST_ARCHIVE_MB);
  const bytes = new Uint8Array(await file.arrayBuffer().catch(gone));
  if (String.fromCharCode(...bytes.subarray(0, 2)) === "PK") return { members: membersOf(bytes) };
  const lines = linesIn(bytes);
  // A record is not parsed twice over to learn that it is not receipts.
  const receipts = /"at"\s*:/.test(lines[0]) && !/"receipt"\s*:/.test(lines[0]) ? [] : receiptsIn(lines);
  if (receipts.length) return { receipts };
  if (!/^[{[]/.test(lines[0])) throw new Unreadable("not_a_record");
  parseLine(lines[0], 1);
  return { lines };
}

/**
 * Throws Unreadable if any of them can't be read.
 * @param {Contents} contents
 * @param {Shapes} shapes
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Examined[]>}
 */
export async function recordsIn(contents, shapes, onProgress = () => {}) {
  if ("receipts" in contents) return [];
  if ("lines" in contents) return [await examine(contents.lines, shapes, onProgress)];
  const { members } = contents;
  const files = members.filter(({ name }) => RECORD.test(name));
  if (!files.length) throw new Unreadable("zip_empty");
  const stranger = members.find(
    ({ name }) => ![RECORD, STANDINGS, PICTURE, PORTRAIT].some((kind) => kind.test(name)),
  );
  if (stranger) throw new Unreadable("zip_stranger", { member: stranger.name });
  /** @type {Map<string, Examined>} */
  const records = new Map();
  for (const [done, member] of files.entries()) {
    const record = await inMember(member, (bytes) =>
      examine(linesIn(bytes), shapes, (share) => onProgress((done + share) / files.length)),
    );
    if (records.has(record.id)) throw new Unreadable("zip_twice", { member: member.name });
    records.set(record.id, record);
  }
  await checkPictures(members, records);
  return [...records.values()];
}

/**
 * A picture that is named and missing is no fault, as the organiser may have removed it.
 * @param {Member[]} members
 * @param {Map<string, Examined>} records
 */
async function checkPictures(members, records) {
  const found = findingsOf("pictures");
  for (const member of members) {
    const [, id, digest] = PICTURE.exec(member.name) ?? [];
    if (!id) continue;
    const record = records.get(id);
    if (!record) throw new Unreadable("zip_stranger", { member: member.name });
    if (!record.isWhole) continue;
    const details = { picture: digest.slice(0, 8) };
    const holds = record.findings.find(({ code }) => code === "pictures_hold");
    if (!record.pictures.includes(digest)) record.findings.push(found("failed", "picture_unnamed", details));
    else if ((await inMember(member, sha256)) !== digest)
      record.findings.push(found("failed", "picture_changed", details));
    else if (holds) holds.count++;
    else record.findings.push(found("proved", "pictures_hold", { count: 1 }));
  }
}

/**
 * @template T
 * @param {Member} member
 * @param {(bytes: Uint8Array<ArrayBuffer>) => Promise<T>} work
 */
async function inMember(member, work) {
  try {
    requireWithin(member.size, MOST_RECORD_MB);
    return await work(await member.read());
  } catch (error) {
    if (error instanceof Unreadable) Object.assign(error.details, { within: member.name });
    throw error;
  }
}

/** @param {Uint8Array} bytes */
function linesIn(bytes) {
  requireWithin(bytes.length, MOST_RECORD_MB);
  const lines = linesOf(textOf(bytes));
  if (!lines.length) throw new Unreadable("empty");
  return lines;
}

/**
 * JSON or JSON Lines: receipts, lists of them, or answers that hold them.
 * @param {string[]} lines
 * @returns {Receipt[]}
 */
function receiptsIn(lines) {
  const whole = parsed(lines.join("\n"));
  const values = (whole === undefined ? lines.map(parsed) : [whole]).flat();
  const holders = values.filter((value) => isObject(value) && ("receipt" in value || "signature" in value));
  // A record whose first line is damaged still ends with a receipt, and must not pass for one.
  if (!holders.length || holders[0] !== values[0]) return [];
  const receipts = holders.map((holder) => holder.receipt ?? holder);
  if (values.includes(undefined) || !receipts.every(isReceipt)) throw new Unreadable("not_a_receipt");
  return receipts;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {number} size
 * @param {number} most In MiB.
 */
function requireWithin(size, most) {
  if (size > most * MEGABYTE) throw new Unreadable("too_large", { most });
}

/** @returns {never} */
function gone() {
  throw new Unreadable("not_a_file");
}
