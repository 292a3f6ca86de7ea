// @ts-check
// The tokens that a browser and one of its tabs hold, and the names by which links refer to them.

import { newKey } from "./sending.js";

export const ORGANISER = "organiser";
const PREFIX = "token:";

/**
 * @typedef {import("./sending.js").Shelf & { keys(prefix: string): string[] }} Shelf
 * @typedef {{ id: string, scope: string, token: string }} KeptSeat A player's, team's or referee's token.
 */

/** A scope is a match's id, a tournament's, or "organiser". A tab's own token for it comes before the browser's. */
export class Keyring {
  #tab;
  #browser;
  /** @type {Map<string, string>} The scope of each token that this page has been given. */
  #inUse = new Map();
  #lastForgetting;

  /**
   * @param {Shelf} tab
   * @param {Shelf} browser
   */
  constructor(tab, browser) {
    this.#tab = tab;
    this.#browser = browser;
    this.#lastForgetting = browser.get("forgetting");
    this.catchUp();
    // An older version kept only the latest token for each scope.
    for (const [scope, token] of tokensOn(browser)) {
      if (!this.#seatOf(token)) this.addSeat(scope, token);
    }
  }

  /** @returns {KeptSeat[]} The one that was last used comes first. */
  get seats() {
    return this.#browser.get("seats") ?? [];
  }

  /**
   * @param {string} scope
   * @returns {string | null}
   */
  get(scope, { remember = false } = {}) {
    const token = this.#tab.get(PREFIX + scope) ?? (remember ? this.remembered(scope) : null);
    if (token) this.#inUse.set(token, scope);
    return token ?? null;
  }

  /**
   * The browser's, whatever this tab has.
   * @param {string} scope
   * @returns {string | null}
   */
  remembered(scope) {
    return this.#browser.get(PREFIX + scope) ?? null;
  }

  /**
   * Returns whether it will outlast the page.
   * @param {string} scope
   * @param {string} token
   */
  keep(scope, token, { remember = false } = {}) {
    if (remember && (scope === ORGANISER || !this.#isOrganisers(token))) {
      this.#browser.set(PREFIX + scope, token);
      this.addSeat(scope, token);
    }
    const lasts = Boolean(this.#tab.set(PREFIX + scope, token));
    if (lasts || scope === ORGANISER) this.#inUse.set(token, scope);
    return lasts;
  }

  /**
   * Lists it among the seats, and changes nothing about which token a page uses.
   * @param {string} scope
   * @param {string} token
   */
  addSeat(scope, token) {
    if (this.#isOrganisers(token)) return;
    const before = this.seats;
    const seat = this.#seatOf(token) ?? { id: newKey().slice(0, 8), scope, token };
    const isSaved = this.#browser.set("seats", [seat, ...before.filter((other) => other.token !== token)]);
    // The next page couldn't find it by its id.
    if (!isSaved) this.#browser.set("seats", before);
  }

  /**
   * A name that is of use only in this browser, or null if the token isn't kept here.
   * @param {string} token
   */
  nameOf(token) {
    if (this.#isOrganisers(token)) return ORGANISER;
    return this.#seatOf(token)?.id ?? this.#inUse.get(token) ?? null;
  }

  /** @param {string} name */
  named(name) {
    return this.seats.find(({ id }) => id === name)?.token ?? this.get(name, { remember: true });
  }

  /**
   * For a token that no longer works. Other tabs keep it, so that they can say why they have stopped.
   * @param {string} token
   */
  drop(token) {
    const others = this.seats.filter((seat) => seat.token !== token);
    this.#browser.set("seats", others.length ? others : null);
    for (const shelf of [this.#browser, this.#tab]) removeFrom(shelf, (kept) => kept === token);
  }

  /**
   * Every tab forgets them, as soon as it catches up.
   * @param {string[]} tokens
   */
  forget(tokens) {
    for (const token of tokens) this.drop(token);
    this.#browser.set("forgetting", newKey());
  }

  /** After a forgetting, a tab keeps only what the browser still has. Returns whether this page used more. */
  catchUp() {
    const forgetting = this.#browser.get("forgetting");
    const held = [...tokensOn(this.#browser).values(), ...this.seats.map(({ token }) => token)];
    const isGone = (/** @type {string} */ token) => !held.includes(token);
    if (this.#tab.get("forgetting") !== forgetting) {
      removeFrom(this.#tab, isGone);
      this.#tab.set("forgetting", forgetting);
    }
    const isNews = this.#lastForgetting !== forgetting;
    this.#lastForgetting = forgetting;
    return isNews && [...this.#inUse.keys()].some(isGone);
  }

  /** @param {string} token */
  #isOrganisers(token) {
    return [this.#browser, this.#tab].some((shelf) => shelf.get(PREFIX + ORGANISER) === token);
  }

  /** @param {string} token */
  #seatOf(token) {
    return this.seats.find((seat) => seat.token === token);
  }
}

/**
 * @param {Shelf} shelf
 * @returns {Map<string, string>} By scope.
 */
function tokensOn(shelf) {
  const names = shelf.keys(PREFIX).filter((name) => shelf.get(name));
  return new Map(names.map((name) => [name.slice(PREFIX.length), shelf.get(name)]));
}

/**
 * @param {Shelf} shelf
 * @param {(token: string) => boolean} isUnwanted
 */
function removeFrom(shelf, isUnwanted) {
  for (const [scope, token] of tokensOn(shelf)) if (isUnwanted(token)) shelf.set(PREFIX + scope, null);
}
