// Something that changes, and tells those who watch it.

export class Watched {
  #watchers = new Set();

  /** Calls `watcher(first)` now, and `watcher(change)` at each `tell`. Returns a function that stops it. */
  watch(watcher, first) {
    this.#watchers.add(watcher);
    watcher(first);
    return () => this.#watchers.delete(watcher);
  }

  tell(change) {
    for (const watcher of [...this.#watchers]) {
      try {
        watcher(change);
      } catch (error) {
        // One part's fault must not freeze the others, or pass for a lost connection.
        reportError(error);
      }
    }
  }

  /** Resolves once `isSo()`, which may be at once. */
  until(isSo) {
    return new Promise((resolve) => {
      const check = () => {
        if (!isSo()) return;
        this.#watchers.delete(check);
        resolve();
      };
      this.watch(check);
    });
  }
}
