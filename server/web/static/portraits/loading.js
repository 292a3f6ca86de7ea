// @ts-check
// Fetches a match's portraits: all in one request, and afterwards only those that are new.

/** @import { Figure, ShownPortraits } from "server" */
/** @import { Api } from "../lib/api.js" */

import { Problem } from "../lib/api.js";

const PATIENCE_MS = 120_000;
const HELD_DIGITS = 12;

export class PortraitLoader {
  /** Each picture's address in this page, by its hash. @type {Map<string, string>} */
  #held = new Map();
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {Api} api
   * @param {string} path A match's or a draft's.
   */
  constructor(api, path) {
    this.api = api;
    this.path = `${path}/portraits`;
  }

  /**
   * Loads take turns, so that an old answer never follows a new one. `urls` are by unit.
   * @returns {Promise<{ urls: Map<string, string>, hashes: Map<string, string>, own: Figure[] }>}
   */
  load() {
    const loaded = this.#turn.then(() => this.#fetch());
    this.#turn = loaded.catch(() => {});
    return loaded;
  }

  async #fetch() {
    const held = [...this.#held.keys()].map((hash) => hash.slice(0, HELD_DIGITS)).join();
    const options = { params: { held }, signal: AbortSignal.timeout(PATIENCE_MS) };
    // Not `get`, which would count the match as offline for as long as a slow phone took over the pictures.
    const response = await this.api.send("GET", `/api/v1${this.path}`, options);
    /** @type {ShownPortraits} */
    const { portraits, pictures, own } = await response.json().catch(() => Promise.reject(new Problem(0)));
    const hashes = new Map(Object.entries(portraits));
    const shown = new Set(hashes.values());
    for (const [hash, content] of Object.entries(pictures)) {
      if (!this.#held.has(hash)) this.#held.set(hash, addressOf(content));
    }
    for (const [hash, url] of this.#held) {
      if (!shown.has(hash) && this.#held.delete(hash)) URL.revokeObjectURL(url);
    }
    const urls = new Map();
    for (const [unit, hash] of hashes) if (this.#held.has(hash)) urls.set(unit, this.#held.get(hash));
    return { urls, hashes, own };
  }
}

/** @param {string} base64 */
function addressOf(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
}
