// What the table keeps through a reload. IndexedDB, because only its transactions hold across tabs.

const STORE = "table";
const memory = new Map();

const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("flattop", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
}).catch(() => null);

/** A browser may refuse to keep anything, and then things last only as long as the page. */
export const isLasting = async () => (await database) !== null;

/** Stores `change(what is there)`, with no other tab in between. Resolves to it once it is on disk. */
export async function update(key, change) {
  const opened = await database;
  if (!opened) return memory.set(key, change(memory.get(key))).get(key);
  return new Promise((resolve, reject) => {
    const transaction = opened.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    store.get(key).onsuccess = ({ target }) => {
      const value = change(target.result);
      if (value !== target.result) store.put(value, key);
      transaction.oncomplete = () => resolve(value);
    };
    transaction.onabort = () => reject(transaction.error);
  });
}

export const read = (key) => update(key, (value) => value);
