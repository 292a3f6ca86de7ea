// @ts-check
// The bytes that are hashed and signed, and the digits by which people compare a key.

/**
 * RFC 8785. It spells text and numbers as `JSON.stringify` does, so only the order of keys is left to do.
 * @param {unknown} value Parsed JSON.
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, held]) => `${JSON.stringify(key)}:${canonical(held)}`).join(",")}}`;
}

/** @param {unknown} value Parsed JSON. */
export const canonicalBytes = (value) => new TextEncoder().encode(canonical(value));

/** @param {ArrayBuffer | Uint8Array} bytes */
export const toHex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/**
 * What a device signs to make an entry.
 * @param {{ route: string, match: string, by: string, seenHash: string, body: unknown }} entry
 */
export const entryBytes = ({ route, match, by, seenHash, body }) =>
  canonicalBytes({ flattop: route, match, by, seen: seenHash, body });

/**
 * The last 20 decimal digits of a key, in fours.
 * @param {string} key
 */
export function fingerprint(key) {
  const digits = String(BigInt(`0x${key}`) % 10n ** 20n).padStart(20, "0");
  return digits.replace(/(\d{4})(?!$)/g, "$1 ");
}
