// @ts-check
// This browser's key for this server. It can sign, but no script can read it out.

import { pause } from "../lib/waiting.js";
import { toHex } from "../proof/canonical.js";
import { newKeyPair } from "../proof/key-pair.js";
import { update } from "./database.js";

const PATIENCE_MS = 10_000;

/** @typedef {{ key: string, secret: CryptoKey }} Device */

/** @type {Promise<Device | null> | undefined} */
let device;

/** Of two tabs that make a key at once, both use the one that was stored first. */
async function load() {
  const made = await newKeyPair();
  const fresh = { key: toHex(await crypto.subtle.exportKey("raw", made.publicKey)), secret: made.privateKey };
  return update("key", (/** @type {Device | undefined} */ kept) => kept ?? fresh);
}

function thisDevice() {
  // Plain HTTP has no WebCrypto, an old browser has no Ed25519, and a private window may keep nothing.
  // A database that hangs must not keep every entry waiting.
  device ??= Promise.race([load(), pause(PATIENCE_MS)]).catch(() => null);
  return device;
}

/** This browser's public key in hex, or null if it can't sign or can't keep a key. */
export const deviceKey = async () => (await thisDevice())?.key ?? null;

/**
 * The signature in hex. Call it only where `deviceKey` gives a key.
 * @param {Uint8Array<ArrayBuffer>} message
 */
export async function sign(message) {
  const { secret } = /** @type {Device} */ (await thisDevice());
  return toHex(await crypto.subtle.sign("Ed25519", secret, message));
}
