// What this browser keeps in IndexedDB, which reaches the disk at once.

// The table screen was the first to keep anything, and its entries must still be found.
const STORE = "table";

/** Each use opens its own connection, as iOS closes one that is kept. */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("flattop", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/** Stores `change(what is there)`, with no other tab in between. Resolves to it once it is on disk. */
export async function update(key, change) {
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    store.get(key).onsuccess = ({ target }) => {
      const value = change(target.result);
      if (value !== target.result) store.put(value, key);
      transaction.oncomplete = () => resolve(value);
    };
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export const read = (key) => update(key, (value) => value);
