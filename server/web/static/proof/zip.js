// @ts-check
// Lists and unpacks a zip, never further than it says of itself.

import { Unreadable } from "./findings.js";

const MOST_MEMBERS = 20_000;
// Every line has a hash, which doesn't compress, so real records shrink to about a sixth.
const MOST_EXPANSION = 40;
const MEGABYTE = 2 ** 20;
const [END, LISTED, LOCAL] = [0x06054b50, 0x02014b50, 0x04034b50];
const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED = 1;
const UNSTATED = 0xffffffff;
const ZIP64_FIELD = 1;
const LITTER = /(^|\/)(__MACOSX\/.*|\.DS_Store|Thumbs\.db|desktop\.ini)$|\/$/;

/** @typedef {{ name: string, size: number, read: () => Promise<Uint8Array<ArrayBuffer>> }} Member */

/**
 * Its files, without the folders and litter that zipping it again may add.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Member[]}
 */
export function membersOf(bytes) {
  let members;
  try {
    members = [...listed(bytes)];
  } catch (error) {
    throw error instanceof RangeError ? new Unreadable("zip_damaged") : error;
  }
  const unpacked = members.reduce((sum, { size }) => sum + size, 0);
  if (unpacked > MOST_EXPANSION * bytes.length + MEGABYTE) throw new Unreadable("zip_bomb");
  return members;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function* listed(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (/** @type {number} */ at) => view.getUint16(at, true);
  const long = (/** @type {number} */ at) => view.getUint32(at, true);
  // Only a comment, of at most 64 KiB, may follow the end of the directory.
  let end = bytes.length - 22;
  while (long(end) !== END) if (--end < bytes.length - 22 - 0xffff) throw new Unreadable("zip_damaged");
  const count = short(end + 10);
  if (count > MOST_MEMBERS) throw new Unreadable("zip_too_many", { most: MOST_MEMBERS });
  for (let n = 0, at = long(end + 16); n < count; n++) {
    if (long(at) !== LISTED) throw new Unreadable("zip_damaged");
    const extra = at + 46 + short(at + 28);
    const name = new TextDecoder().decode(bytes.subarray(at + 46, extra));
    const [flags, method] = [short(at + 8), short(at + 10)];
    const [size, packed, local] = widened([long(at + 24), long(at + 20), long(at + 42)], view, extra);
    at = extra + short(at + 30) + short(at + 32);
    if (LITTER.test(name)) continue;
    if (flags & ENCRYPTED || ![STORED, DEFLATED].includes(method)) throw new Unreadable("zip_packing");
    if (long(local) !== LOCAL) throw new Unreadable("zip_damaged");
    const start = local + 30 + short(local + 26) + short(local + 28);
    yield { name, size, read: () => unpack(bytes.subarray(start, start + packed), method, size) };
  }
}

/**
 * Zip64 moves some of a file's sizes into an extra field, and some programs use it for small files too.
 * @param {number[]} numbers
 * @param {DataView} view
 * @param {number} extra
 */
function widened(numbers, view, extra) {
  if (!numbers.includes(UNSTATED)) return numbers;
  let at = extra;
  while (view.getUint16(at, true) !== ZIP64_FIELD) at += 4 + view.getUint16(at + 2, true);
  let taken = 0;
  return numbers.map((n) => (n === UNSTATED ? Number(view.getBigUint64(at + 4 + 8 * taken++, true)) : n));
}

/**
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} method
 * @param {number} size
 */
async function unpack(packed, method, size) {
  const source = new Blob([packed]).stream();
  const stream = method === DEFLATED ? source.pipeThrough(new DecompressionStream("deflate-raw")) : source;
  const reader = stream.getReader();
  const content = new Uint8Array(size);
  let filled = 0;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      // This throws as soon as the stated size is passed.
      content.set(read.value, filled);
      filled += read.value.length;
    }
  } catch {
    filled = -1;
    await reader.cancel().catch(() => {});
  }
  if (filled !== size) throw new Unreadable("zip_damaged");
  return content;
}
