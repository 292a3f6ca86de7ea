// @ts-check
// Keys and fingerprints, as people type or paste them.

/**
 * Each as a key in hex or a fingerprint in fours, or null if any is neither. Commas come between them.
 * @param {string} typed
 * @returns {string[] | null}
 */
export function readKeys(typed) {
  const pieces = typed
    .normalize("NFKC")
    .toLowerCase()
    .split(/[,、;]/);
  const keys = pieces.map((piece) => piece.replace(/[\s"'ー−-]/g, "")).filter(Boolean);
  if (!keys.every((key) => /^([0-9a-f]{64}|\d{20})$/.test(key))) return null;
  return keys.map((key) => (key.length === 20 ? key.replace(/(\d{4})(?!$)/g, "$1 ") : key));
}
