// @ts-check
// Whether a set-up needs its entries signed, and whether the pages behind its join links could sign them.

import { notice } from "../lib/components.js";
import terms from "../lib/terms.js";
import t from "./strings.js";

/** @typedef {{ dice?: string, signatures?: string }} Signing Any set-up, or a match's listing. */

// Browsers give WebCrypto only to these.
const SECURE = /^(https:|http:\/\/(([^/]+\.)?localhost|127\.[\d.]+|\[::1\])(:\d+)?$)/;

/**
 * What a heading says of it, if anything.
 * @param {Signing} setup
 */
export function safeguardOf({ dice, signatures }) {
  if (dice === "joint") return terms.dice.joint;
  return signatures === "required" ? t.signaturesRequired : null;
}

/**
 * @param {Signing} setup
 * @param {string} link A join link, or the address that they will have.
 */
export function cannotSignNotice(setup, link) {
  const { origin } = new URL(link);
  return safeguardOf(setup) && !SECURE.test(origin) ? notice("warn", t.cannotSign(origin)) : null;
}
