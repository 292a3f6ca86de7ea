// @ts-check
// Keeps the outbox's items through a reload, a crash or a second tab.
//
// Each is put in localStorage under a key of its own. That takes no time, so leaving the page can't lose it, and tabs
// can't overwrite each other's. But it may reach the disk a minute later, so a copy follows in IndexedDB, which
// nothing waits for. Of two copies the later revision wins, so a removed item leaves a tombstone for a while.

/** @import { Item } from "./outbox.js" */

const TOMBSTONE_MS = 10 * 60_000;

/**
 * @typedef {{ id: string, revision: number, removedAt: number }} Tombstone
 * @typedef {Item | Tombstone} Stored
 * @typedef {object} Shelf
 * @property {(key: string) => any} get
 * @property {(key: string, value: unknown) => boolean} set Whether it will outlast the page.
 * @property {(prefix: string) => string[]} keys
 * @typedef {(key: string, change: (stored: any[] | undefined) => any[] | undefined) => Promise<any>} Update
 */

export class ItemStore {
  #isShelved = true;
  #isBackedUp = true;
  #hasReadList = false;
  #path;
  #shelf;
  #update;

  /**
   * @param {string} path The match's.
   * @param {Shelf} shelf
   * @param {Update} update Changes a value in IndexedDB.
   */
  constructor(path, shelf, update) {
    this.#path = path;
    this.#shelf = shelf;
    this.#update = update;
  }

  /** In the order in which they are to be sent. */
  get items() {
    const items = this.#stored.filter((each) => "order" in each);
    return items.sort((a, b) => a.order - b.order || a.id.localeCompare(b.id));
  }

  /** Whether the last change will outlast the page. */
  get isLasting() {
    return this.#isShelved || this.#isBackedUp;
  }

  /** @param {Stored} item */
  put(item) {
    this.#isShelved = this.#shelf.set(this.#keyOf(item.id), item);
  }

  /** @param {Item} item */
  remove({ id }) {
    this.put({ id, revision: Number.MAX_SAFE_INTEGER, removedAt: Date.now() });
  }

  /** Brings the two copies into step, if IndexedDB works. */
  async backUp() {
    /** @type {Stored[]} */
    let expired = [];
    try {
      const listed = this.#hasReadList ? [] : await this.#adoptList();
      await this.#update(`items:${this.#path}`, (copies = []) => {
        for (const copy of copies) this.#adopt(copy);
        const stored = this.#stored;
        expired = stored.filter((each) => "removedAt" in each && each.removedAt < Date.now() - TOMBSTONE_MS);
        return stored.filter((each) => !expired.includes(each));
      });
      if (listed.length)
        await this.#update(this.#listKey, (list = []) => list.filter(({ id }) => !listed.includes(id)));
      this.#hasReadList = true;
      for (const { id } of expired) this.#shelf.set(this.#keyOf(id), null);
      this.#isBackedUp = true;
    } catch {
      this.#isBackedUp = false;
    }
  }

  /** The first release keeps its items as one list in IndexedDB. They go before any others. Resolves to their ids. */
  async #adoptList() {
    /** @type {Item[]} */
    const items = (await this.#update(this.#listKey, (list) => list)) ?? [];
    for (const [order, item] of items.entries()) this.#adopt({ ...item, order });
    return items.map(({ id }) => id);
  }

  get #listKey() {
    return `outbox:${this.#path}`;
  }

  /** @param {Stored} copy */
  #adopt(copy) {
    const here = this.#shelf.get(this.#keyOf(copy.id));
    if (!here || here.revision < copy.revision) this.put(copy);
  }

  /** @returns {Stored[]} */
  get #stored() {
    return this.#shelf.keys(this.#keyOf("")).flatMap((key) => this.#shelf.get(key) ?? []);
  }

  /** @param {string} id */
  #keyOf(id) {
    return `outbox:${this.#path}:${id}`;
  }
}
