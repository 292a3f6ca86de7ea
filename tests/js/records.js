// A match's record, chained and receipted as docs/record-format.md says, that a test can fork at will.

import { createHash, generateKeyPairSync, sign, webcrypto } from "node:crypto";
import { Chain } from "../../server/web/static/declare/chain.js";
import { canonicalBytes } from "../../server/web/static/proof/canonical.js";

globalThis.crypto ??= webcrypto; // Node 18 has no such global.

export const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest("hex");

export function newSigner() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("hex");
  return { key, sign: (message) => sign(null, message, privateKey).toString("hex") };
}

export class Host {
  lines = [];
  signer = newSigner();

  add(type, data = {}, by = "system") {
    const line = { seq: this.lines.length + 1, at: "2030-01-01T00:00:00.000Z", by, type, data };
    const previous = Buffer.from(this.lines.at(-1)?.hash ?? "00".repeat(32), "hex");
    return this.lines.push({ ...line, hash: sha256(previous, canonicalBytes(line)) });
  }

  receipt(signer = this.signer) {
    const head = { match: "m", seq: this.lines.length, hash: this.lines.at(-1).hash };
    return { ...head, key: signer.key, signature: signer.sign(canonicalBytes(head)) };
  }

  /** That of a page that has just opened, and shows nothing yet. */
  newChain() {
    return new Chain(
      () => [],
      async (after) => this.lines.slice(after),
    );
  }
}
