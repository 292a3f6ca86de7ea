// @ts-check
// From a file's bytes to JSON, within the limits that make a line mean the same to every reader.

import { Unreadable } from "./findings.js";

const LONGEST_LINE = 4 * 2 ** 20;
const DEEPEST = 100;
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]|-?\d[\d.eE+-]*/g;

/**
 * The text of UTF-8, or of UTF-16 with the mark that Windows gives it.
 * @param {Uint8Array} bytes
 */
export function textOf(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))] ?? "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable("not_text");
  }
  if (text.includes("\0")) throw new Unreadable("not_text");
  return text;
}

/** @param {string} text */
export const linesOf = (text) =>
  text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);

/**
 * `JSON.parse` alone would take the last of two keys, and round a large number.
 * @param {string} text
 * @param {number} line
 * @returns {any}
 */
export function parseLine(text, line) {
  if (text.length > LONGEST_LINE) throw new Unreadable("long_line", { line });
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Unreadable("not_json", { line });
  }
  /** @type {Set<string>[]} */
  const open = [];
  for (const [token, quoted, colon] of text.matchAll(TOKEN)) {
    if (quoted) {
      const words = quoted.includes("\\") ? JSON.parse(quoted) : quoted.slice(1, -1);
      if (/\p{Surrogate}/u.test(words)) throw new Unreadable("not_json", { line });
      if (!colon) continue;
      const keys = open[open.length - 1];
      if (keys.has(words) || /\P{ASCII}/u.test(words)) throw new Unreadable("bad_key", { line });
      keys.add(words);
    } else if (token === "{" || token === "[") {
      if (open.push(new Set()) > DEEPEST) throw new Unreadable("not_json", { line });
    } else if (token === "}" || token === "]") {
      open.pop();
    } else if (/[.eE]/.test(token) || !Number.isSafeInteger(Number(token))) {
      throw new Unreadable("bad_number", { line });
    }
  }
  return value;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} value
 * @param {string} keys In order, between commas.
 */
export const hasJust = (value, keys) => isObject(value) && String(Object.keys(value).sort()) === keys;
