// @ts-check
// What this browser must not lose or let two tabs disagree on: its key, and its shares. It is kept in IndexedDB.

const STORE = "kept";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("flattop");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

/**
 * Replaces what is kept under `name`, in one transaction across tabs. Resolves to the value once it is on disk.
 * @template T
 * @param {string} name
 * @param {(kept: T | undefined) => T} change To change nothing, it returns what it was given.
 * @returns {Promise<T>}
 */
export async function update(name, change) {
  const database = await open();
  try {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const written = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const store = transaction.objectStore(STORE);
    const changing = resultOf(store.get(name)).then((kept) => {
      const value = change(kept);
      if (value !== kept) store.put(value, name);
      return value;
    });
    return (await Promise.all([changing, written]))[0];
  } finally {
    database.close();
  }
}
