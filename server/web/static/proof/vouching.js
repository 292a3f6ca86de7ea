// @ts-check
// Who vouches for a record: its own receipt, a key that the reader trusts, and receipts from earlier.

/** @import { Receipt } from "server" */
/** @import { Examined, Trust } from "./record.js" */

import { fingerprint } from "./canonical.js";
import { isGenuineReceipt } from "./crypto.js";
import { Fault, findingsOf, untilFault } from "./findings.js";
import { hasJust } from "./lines.js";

const found = findingsOf("signature");

/**
 * @param {any} value
 * @returns {value is Receipt}
 */
export const isReceipt = (value) =>
  hasJust(value, "hash,key,match,seq,signature") &&
  Number.isSafeInteger(value.seq) &&
  value.seq > 0 &&
  [value.match, value.hash, value.key, value.signature].every((field) => typeof field === "string") &&
  /^[0-9a-f]{64} [0-9a-f]{64} [0-9a-f]{128}$/.test(`${value.hash} ${value.key} ${value.signature}`);

/**
 * @param {string} known A key, or its fingerprint.
 * @param {string | null} key
 */
export const isKey = (known, key) => key !== null && (known === key || known === fingerprint(key));

/**
 * Anyone can sign with a key of their own, so only what the reader trusts proves where a record came from.
 * @param {Examined} record
 * @param {Trust} trust
 */
export const checkVouching = (record, { receipts = [], serverKey, hostKey }) =>
  untilFault("signature", async () => {
    const { receipt: own, hashes, adoptedAt } = record;
    const held = receipts.filter(({ match }) => match === record.id).sort((a, b) => a.seq - b.seq);
    for (const receipt of own ? [...held, own] : held) await holdAgainst(receipt, record);
    const latest = held.at(-1);
    // A match that has changed servers leaves its players with receipts under more than one key.
    const trusted = serverKey ?? latest?.key;
    if (!own) return [found(trusted ? "failed" : "unproved", trusted ? "signature_missing" : "unsigned")];
    if (own.seq < hashes.length) throw new Fault("beyond_the_signature", own.seq + 1);
    const signer = { fingerprint: fingerprint(own.key) };
    if (trusted && !isKey(trusted, own.key)) return [found("failed", "other_key", signer)];
    const code = serverKey
      ? "signed_by_key"
      : own.key === hostKey
        ? "signed_by_host"
        : latest && "signed_alike";
    return [
      code ? found("proved", code, signer) : found("unproved", "signer_unknown", signer),
      latest
        ? found("proved", "receipts_hold", { count: held.length, through: latest.seq })
        : found("unproved", "no_receipts"),
      ...(adoptedAt ? [found("unproved", "not_witnessed", { through: adoptedAt - 1 })] : []),
    ];
  });

/**
 * @param {Receipt} receipt
 * @param {Examined} record
 */
async function holdAgainst(receipt, { id, hashes }) {
  const through = receipt.seq;
  if (!(await isGenuineReceipt(receipt))) throw new Fault("receipt_forged", undefined, { through });
  if (receipt.match !== id) throw new Fault("other_match", undefined);
  if (through > hashes.length) throw new Fault("cut_short", hashes.length + 1, { through });
  if (hashes[through - 1] !== receipt.hash) throw new Fault("rewritten", through);
}
