// @ts-check
// Making an Ed25519 key, which is also how a page learns that it has WebCrypto.

/**
 * WebKit on Linux fails to make about one key in 150, so one failure proves nothing.
 * @returns {Promise<CryptoKeyPair>}
 */
export function newKeyPair(tries = 5) {
  const making = /** @type {Promise<CryptoKeyPair>} */ (
    crypto.subtle.generateKey("Ed25519", false, ["sign"])
  );
  return tries > 1 ? making.catch(() => newKeyPair(tries - 1)) : making;
}

/** Whether this browser has hashes and Ed25519 here. Plain HTTP has neither, and an old browser no Ed25519. */
export async function canCheck() {
  try {
    return Boolean(await newKeyPair());
  } catch {
    return false;
  }
}
