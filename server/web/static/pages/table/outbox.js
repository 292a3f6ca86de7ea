// Entries on their way to the server. Each is on disk before it is sent, and only the first is ever sent.
//
// An item is `{ id, revision, text }` and what `plan.js` makes requests of. Its `plan` is stored, with its
// idempotency keys, before any of it is sent, so a second tab or a reload can only send the same again.
// An item with a `refusal` holds up the rest until the referee has dealt with it.

import { Problem } from "../../lib/api.js";
import { newKey } from "../../lib/sending.js";
import { Watched } from "../../lib/watched.js";
import { planFor } from "./plan.js";
import { update } from "./shelf.js";

const RETRY_MS = 1500;
const FINAL = [400, 409, 413, 422];

export class Outbox extends Watched {
  items = [];
  /** Why the first item can't be sent for now, if it can't. */
  obstacle = null;
  /** The last event that this tab knows to be stored. */
  seq = 0;
  #sent = new Map();
  #isSending = false;
  #retry = null;

  constructor(api, path) {
    super();
    Object.assign(this, { api, path });
    this.tabs = new BroadcastChannel(`outbox:${path}`);
    this.tabs.onmessage = () => this.open();
    addEventListener("online", () => this.#send());
  }

  async open() {
    await this.#change((items) => items);
  }

  /** At the end, or else `before` the refused item with that id, or in the place of one that it `replaces`. */
  add(entry, { before, replaces } = {}) {
    const item = { ...entry, id: newKey(), revision: 0 };
    return this.#change((items) => {
      const [first, ...rest] = items;
      if (!first?.refusal || ![before, replaces].includes(first.id)) return [...items, item];
      return first.id === before ? [item, revised(first, { refusal: null }), ...rest] : [item, ...rest];
    });
  }

  /** Takes back the last item if it can't have been sent, and resolves to it. Otherwise it adds `undo`. */
  async takeBack(undo) {
    let unsent = null;
    await this.#change((items) => {
      const last = items.at(-1);
      unsent = last && !last.plan && !last.undoes ? last : null;
      return unsent ? items.slice(0, -1) : [...items, { ...undo, undoes: true, id: newKey(), revision: 0 }];
    });
    return unsent;
  }

  /** Changes an item, or with null removes it, unless another tab has got there first. */
  revise(item, changes) {
    const isSame = ({ id, revision }) => id === item.id && revision === item.revision;
    return this.#change((items) => {
      if (!items.some(isSame)) return items;
      return items.flatMap((each) => (isSame(each) ? (changes ? revised(each, changes) : []) : each));
    });
  }

  /** Those that a state at `seq` doesn't show yet. The feed may be ahead of the answers, or behind them. */
  declarationsAfter(seq) {
    const all = [...this.#sent.values(), ...this.items.filter(({ id }) => !this.#sent.has(id))];
    const isUnseen = ({ draft, ruling, plan }) => draft && !ruling && (!plan || plan[0].after >= seq);
    return all.filter(isUnseen).map(({ draft }) => draft.declaration);
  }

  /** Whether nothing more can be sent for now. */
  get isSettled() {
    return !this.items.length || Boolean(this.items[0].refusal || this.obstacle);
  }

  async #change(change) {
    let changed = false;
    this.items = await update(`outbox:${this.path}`, (items = []) => {
      const next = change(items);
      changed = next !== items;
      return next;
    });
    if (changed) this.tabs.postMessage(null);
    this.#report(this.items.length ? this.obstacle : null);
    this.#send();
  }

  #report(obstacle) {
    this.obstacle = obstacle;
    this.tell();
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    try {
      while (this.items.length && !this.items[0].refusal) {
        const [first] = this.items;
        await this.revise(first, await (first.plan ? this.#carryOut(first) : this.#plan(first)));
        this.#report(null);
      }
    } catch (error) {
      this.#retry = setTimeout(() => this.open(), RETRY_MS);
      if (!(error instanceof Problem)) throw error;
      this.#report(error);
    } finally {
      this.#isSending = false;
    }
  }

  async #plan(item) {
    try {
      return { plan: await planFor(item, this.api, this.path) };
    } catch (problem) {
      return refused(problem);
    }
  }

  async #carryOut(item) {
    const { plan, overtakenAt } = item;
    for (const [index, { route, body, key, after }] of plan.entries()) {
      try {
        // The outbox does its own retrying, for as long as it takes.
        const { receipt } = await this.api.write(`${this.path}/${route}`, body, {
          key,
          after,
          retryDelaysMs: [],
        });
        this.seq = receipt.seq;
      } catch (problem) {
        // What went before is in the record, so only the rest is left to deal with.
        if (index > 0) return { ...refused(problem), draft: remainderOf(plan.slice(index)) };
        const isOvertaken = problem.status === 409 && route === "declarations" && after !== overtakenAt;
        return isOvertaken ? { plan: null, overtakenAt: after } : refused(problem);
      }
    }
    this.#sent.set(item.id, item);
    return null;
  }
}

const revised = (item, changes) => ({ ...item, ...changes, revision: item.revision + 1 });

/** Any other problem leaves a request's fate unknown, so it is thrown on and the plan is kept. */
function refused(problem) {
  if (!FINAL.includes(problem.status)) throw problem;
  return {
    plan: null,
    refusal: { message: problem.message, rule: problem.rule, waivable: problem.waivable },
  };
}

function remainderOf(requests) {
  const [first, ...later] = requests.map(({ body }) => body);
  const dice = requests.flatMap(({ body }) => body.dice ?? []);
  return { declaration: { ...first, dice }, answers: later.filter(({ type }) => type !== "decline") };
}
