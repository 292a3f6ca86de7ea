// @ts-check
// Hashes and signatures, by the browser's own WebCrypto. It is there only over HTTPS, on localhost and in a file.

/** @import { Receipt } from "server" */

import { canonicalBytes, fromHex, toHex } from "./canonical.js";

export const GENESIS = "0".repeat(64);

const PRIME = 2n ** 255n - 19n;
const ORDER_EIGHT = 2707385501144840649318225287225658788936804267575313519463743609750303402022n;
// The y of every point of small order. Anybody can sign with such a key.
const SMALL_ORDER = [0n, 1n, PRIME - 1n, ORDER_EIGHT, PRIME - ORDER_EIGHT];

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const sha256 = async (bytes) => toHex(await crypto.subtle.digest("SHA-256", bytes));

/**
 * The hash that a line must have, after the one whose hash is `previous`.
 * @param {string} previous
 * @param {{ hash?: unknown }} line
 */
export function hashOfLine(previous, { hash: _, ...line }) {
  const [head, rest] = [fromHex(previous), canonicalBytes(line)];
  const bytes = new Uint8Array(head.length + rest.length);
  bytes.set(head);
  bytes.set(rest, head.length);
  return sha256(bytes);
}

/**
 * @param {string} key
 * @param {string} signature
 * @param {Uint8Array<ArrayBuffer>} message
 */
export async function isGenuine(key, signature, message) {
  if (!/^[0-9a-f]{64}$/.test(key) || !/^[0-9a-f]{128}$/.test(signature)) return false;
  if (SMALL_ORDER.includes((BigInt(`0x${toHex(fromHex(key).reverse())}`) % 2n ** 255n) % PRIME)) return false;
  const imported = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", imported, fromHex(signature), message);
}

/** @param {Receipt} receipt */
export const isGenuineReceipt = ({ match, seq, hash, key, signature }) =>
  isGenuine(key, signature, canonicalBytes({ match, seq, hash }));
