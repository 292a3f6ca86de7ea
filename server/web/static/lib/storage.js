// What the browser remembers. If it refuses to, or has no room, a value lasts as long as the page.

function shelf(storage) {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return JSON.parse(unsaved.get(key) ?? storage().getItem(`flattop:${key}`));
      } catch {
        return null;
      }
    },
    /** Null forgets the key. Returns whether the change will outlast the page. */
    set(key, value) {
      const text = JSON.stringify(value);
      try {
        if (value === null) storage().removeItem(`flattop:${key}`);
        else storage().setItem(`flattop:${key}`, text);
        unsaved.delete(key);
        return true;
      } catch {
        unsaved.set(key, text);
        return false;
      }
    },
    /** Those that start with `prefix`. */
    keys(prefix) {
      const keys = new Set(unsaved.keys());
      try {
        for (const key of Object.keys(storage())) keys.add(key.replace(/^flattop:/, ""));
      } catch {
        // Then it holds nothing.
      }
      return [...keys].filter((key) => key.startsWith(prefix));
    },
    clear() {
      unsaved.clear();
      try {
        storage().clear();
      } catch {
        // Then it held nothing.
      }
    },
  };
}

export const thisTab = shelf(() => sessionStorage);
export const thisBrowser = shelf(() => localStorage);

const DAY_MS = 86_400_000;

/**
 * Asks the browser not to delete this site's data by itself. Firefox puts that to its user, so call it only on
 * keeping something of a member's or an organiser's. Plain HTTP has no way to ask.
 */
export function askToKeepStorage() {
  if (!navigator.storage?.persist || Math.abs(Date.now() - thisBrowser.get("askedToKeep")) < DAY_MS) return;
  if (thisBrowser.set("askedToKeep", Date.now())) navigator.storage.persist().catch(() => {});
}
