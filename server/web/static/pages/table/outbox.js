// @ts-check
// Entries on their way to the server. Each is stored before it is sent, and only the first is ever sent.
//
// An item's idempotency keys come from its id, so no reload, lost answer or second tab can record it twice.
// An item with a `refusal` holds up the rest until the referee has dealt with it.

/** @import { ItemStore } from "./store.js" */

import { newKey } from "../../lib/sending.js";
import { Watched } from "../../lib/watched.js";

const RETRY_MS = 1500;
const CONFLICT = 409;

/**
 * @typedef {{ route: string, body: any, after: number | null }} Request
 * @typedef {Request & { key: string, seen?: number }} KeyedRequest
 * @typedef {{ message: string, rule?: string, waivable?: boolean }} Refusal
 * @typedef {Refusal & { status: number, isRefusal: boolean, cause?: string }} Problem
 *
 * @typedef {object} Entry What `plan.js` makes requests of, and its `text` for the screen.
 * @property {string} text
 * @property {{ declaration: any, answers?: any[] }} [draft]
 * @property {object} [ruling]
 * @property {number | null} [phase] The number of the phase that was on the screen, if that was sure.
 * @property {boolean} [undoes]
 * @property {number} [seen] An undo takes back nothing that came after this event.
 *
 * @typedef {object} Progress
 * @property {KeyedRequest[] | null} [plan] Once there is one, any part of it may be in the record.
 * @property {Refusal | null} [refusal]
 * @property {number | null} [overtakenAt]
 *
 * @typedef {Entry & Progress & { id: string, revision: number, order: number }} Item
 *
 * @typedef {object} Server
 * @property {(item: Item) => Promise<Request[]>} plan
 * @property {(request: KeyedRequest) => Promise<{ receipt: { seq: number } }>} send
 */

export class Outbox extends Watched {
  /** @type {Item[]} */
  items = [];
  /** @type {Problem | null} Why the first item can't be sent for now, if it can't. */
  obstacle = null;
  /** The last event that this tab knows to be stored. */
  seq = 0;
  /** @type {Map<string, Item>} */
  #sent = new Map();
  #isSending = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #store;
  #server;

  /**
   * @param {ItemStore} store
   * @param {Server} server
   */
  constructor(store, server) {
    super();
    this.#store = store;
    this.#server = server;
    this.#changed();
  }

  /** Whether a reload would find the items again. */
  get isLasting() {
    return this.#store.isLasting;
  }

  /** Whether nothing more can be sent for now. */
  get isSettled() {
    return !this.items.length || Boolean(this.items[0].refusal || this.obstacle);
  }

  /** Takes in what other tabs have done, and tries to send. */
  refresh() {
    this.#read();
    this.#send();
  }

  /**
   * At the end, or else `before` the refused item with that id, or in the place of one that it `replaces`.
   * @param {Entry} entry
   * @param {{ before?: string, replaces?: string }} place
   */
  add(entry, { before, replaces } = {}) {
    const { items } = this.#store;
    const [first] = items;
    const goesFirst = first?.refusal && [before, replaces].includes(first.id);
    const order = goesFirst ? first.order - 1 : Math.max(Date.now(), ...items.map((each) => each.order + 1));
    const item = { ...entry, id: newKey(), revision: 0, order };
    this.#store.put(item);
    if (goesFirst) {
      // What the referee puts first may be a forgotten end of phase, which is meant to move the rest on.
      for (const later of items.slice(1)) this.#put(later, { phase: null });
      this.#put(first, first.id === before ? { refusal: null, phase: null } : null);
    }
    this.#changed();
    return item;
  }

  /**
   * Takes back the last item if it can't have been sent, and returns it. Otherwise it adds `undo`.
   * @param {Entry} undo
   */
  takeBack(undo) {
    const last = this.#store.items.at(-1);
    const unsent = last && !last.plan && !last.undoes ? last : null;
    if (unsent) this.revise(unsent, null);
    else this.add({ ...undo, undoes: true });
    return unsent;
  }

  /**
   * Changes an item, or with null removes it, unless another tab has got there first.
   * @param {Item} item
   * @param {Partial<Item> | null} changes
   */
  revise(item, changes) {
    if (this.#isCurrent(item)) this.#put(item, changes);
    this.#changed();
  }

  /**
   * Those that a state at `seq` doesn't show yet. The feed may be ahead of the answers, or behind them.
   * @param {number} seq
   */
  declarationsAfter(seq) {
    const all = [...this.#sent.values(), ...this.items.filter(({ id }) => !this.#sent.has(id))];
    const unseen = all.filter(({ ruling, plan }) => !ruling && (!plan || (plan[0].after ?? 0) >= seq));
    return unseen.flatMap(({ draft }) => draft?.declaration ?? []);
  }

  /** @param {Item} item */
  #isCurrent(item) {
    return this.#store.items.some(({ id, revision }) => id === item.id && revision === item.revision);
  }

  /**
   * @param {Item} item
   * @param {Partial<Item> | null} changes
   */
  #put(item, changes) {
    if (changes) this.#store.put({ ...item, ...changes, revision: item.revision + 1 });
    if (!changes || changes.id) this.#store.remove(item);
  }

  #changed() {
    this.refresh();
    const wasLasting = this.isLasting;
    this.#store.backUp().then(() => {
      const hasFoundMore = JSON.stringify(this.#store.items) !== JSON.stringify(this.items);
      if (hasFoundMore || this.isLasting !== wasLasting) this.refresh();
    });
  }

  #read() {
    this.items = this.#store.items;
    if (!this.items.length) this.obstacle = null;
    this.tell();
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    try {
      while (this.items.length && !this.items[0].refusal) {
        const [first] = this.items;
        const changes = await (first.plan ? this.#carryOut(first, first.plan) : this.#plan(first));
        this.obstacle = null;
        this.#advance(first, changes);
      }
    } catch (error) {
      this.#retry = setTimeout(() => this.refresh(), RETRY_MS);
      this.obstacle = /** @type {Problem} */ (error);
      this.#read();
    } finally {
      this.#isSending = false;
    }
  }

  /**
   * @param {Item} item
   * @param {Partial<Item> | null} changes
   */
  #advance(item, changes) {
    const next = this.#store.items[1];
    // An undo that waits behind an entry is meant for that entry. If that is refused, it must take back no other.
    const isUndone = changes?.refusal && !changes.id && !item.undoes && next?.undoes && this.#isCurrent(item);
    if (isUndone) this.#store.remove(next);
    this.revise(item, isUndone ? null : changes);
  }

  /** @param {Item} item */
  async #plan(item) {
    try {
      const requests = await this.#server.plan(item);
      return { plan: requests.map((request, index) => ({ ...request, key: `${item.id}:${index}` })) };
    } catch (problem) {
      return refused(/** @type {Problem} */ (problem));
    }
  }

  /**
   * @param {Item} item
   * @param {KeyedRequest[]} plan
   */
  async #carryOut(item, plan) {
    for (const [index, request] of plan.entries()) {
      try {
        // The rest of a plan is signed as following what went before, which the feed may not have brought yet.
        this.seq = (await this.#server.send(index ? { ...request, seen: this.seq } : request)).receipt.seq;
      } catch (error) {
        const problem = /** @type {Problem} */ (error);
        // What went before is in the record, so only the rest is left to deal with, under keys of its own.
        if (index > 0)
          return { ...refused(problem), id: `${item.id}+`, draft: remainderOf(plan.slice(index)) };
        const { route, after } = request;
        const isOvertaken =
          problem.status === CONFLICT && route === "declarations" && after !== item.overtakenAt;
        return isOvertaken ? { plan: null, overtakenAt: after } : refused(problem);
      }
    }
    this.#sent.set(item.id, item);
    return null;
  }
}

/**
 * Any other problem leaves a request's fate unknown, so it is thrown on and the plan is kept.
 * So is a wait for a joint roll, which passes by itself.
 * @param {Problem} problem
 */
function refused(problem) {
  if (!problem.isRefusal || problem.cause === "awaiting_shares") throw problem;
  const { message, rule, waivable } = problem;
  return { plan: null, refusal: { message, rule, waivable } };
}

/** @param {Request[]} requests */
function remainderOf(requests) {
  const [first, ...later] = requests.map(({ body }) => body);
  const dice = requests.flatMap(({ body }) => body.dice ?? []);
  return { declaration: { ...first, dice }, answers: later.filter(({ type }) => type !== "decline") };
}
