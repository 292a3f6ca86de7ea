// @ts-check
// What this browser keeps in IndexedDB, which reaches the disk at once.

// The table screen was the first to keep anything, and its entries must still be found.
const STORE = "table";

/**
 * Each use opens its own connection, as iOS closes one that is kept.
 * @returns {Promise<IDBDatabase>}
 */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("flattop", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Stores `change(what is there)`, with no other tab in between. Resolves to it once it is on disk.
 * @template T
 * @param {string} key
 * @param {(kept: any) => T} change
 * @returns {Promise<T>}
 */
export async function update(key, change) {
  const database = await open();
  const ended = new AbortController();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const reading = store.get(key);
    reading.onsuccess = () => {
      const value = change(reading.result);
      if (value !== reading.result) store.put(value, key);
      transaction.oncomplete = () => resolve(value);
    };
    transaction.onabort = () => reject(transaction.error);

    // WebKit freezes a page that is left, to come back to. Its transaction would hold up every later page's.
    function giveWay(/** @type {PageTransitionEvent} */ { persisted }) {
      if (!persisted) return;
      try {
        transaction.abort();
        transaction.onabort = () => resolve(update(key, change));
      } catch {
        // It was already ending.
      }
    }
    addEventListener("pagehide", giveWay, { signal: ended.signal });
  }).finally(() => {
    ended.abort();
    database.close();
  });
}

/** @param {string} key */
export const read = (key) => update(key, (value) => value);
