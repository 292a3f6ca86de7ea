// What the browser remembers. A browser may refuse to, and then pages go on without.

function shelf(storage) {
  return {
    get(key) {
      try {
        return JSON.parse(storage().getItem(`flattop:${key}`));
      } catch {
        return null;
      }
    },
    /** Null forgets the key. Returns whether it was stored. */
    set(key, value) {
      try {
        if (value === null) storage().removeItem(`flattop:${key}`);
        else storage().setItem(`flattop:${key}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    clear() {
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
