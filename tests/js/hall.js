// A browser's storage and a match's server, small enough to fail in any way on demand.

import { webcrypto } from "node:crypto";
import { Outbox } from "../../server/web/static/pages/table/outbox.js";
import { ItemStore } from "../../server/web/static/pages/table/store.js";

globalThis.crypto ??= webcrypto; // Node 18 has no such global.

export const PATH = "/matches/m";
const problem = (status) => ({ status, message: `${status}`, isRefusal: [409, 422].includes(status) });

export class Hall {
  /** The units whose declarations are stored, in order. */
  record = [];
  /** The units that the rules refuse when an entry is checked, and when it is sent. */
  illegal = new Set();
  refusedLate = new Set();
  /** What befalls each request: "answer", "drop", "hang", "lose" its answer, or a status. */
  fate = () => "answer";
  local = new Map();
  indexed = new Map();
  hasRoom = true;
  /** "open", "closed" or "hung". */
  database = "open";
  #answers = new Map();

  /** `close()` on the outbox is its page going away: nothing that it does has any effect after that. */
  openTab() {
    let isOpen = true;
    const never = new Promise(() => {});
    const shelf = {
      get: (key) => structuredClone(this.local.get(key)),
      keys: (prefix) => [...this.local.keys()].filter((key) => key.startsWith(prefix)),
      set: (key, value) => {
        if (isOpen) this.local[value ? "set" : "delete"](key, structuredClone(value));
        return this.hasRoom;
      },
    };
    const update = async (key, change) => {
      await null;
      if (!isOpen || this.database === "hung") await never;
      if (this.database === "closed") throw new Error("The database connection is closing.");
      return this.indexed.set(key, structuredClone(change(this.indexed.get(key)))).get(key);
    };
    const request = (route, act) => async (asked) => {
      await null;
      const fate = isOpen ? this.fate(route) : "hang";
      if (fate === "hang") await never;
      if (fate !== "answer" && fate !== "lose") throw problem(fate === "drop" ? 0 : fate);
      const answer = act(asked);
      await null;
      if (!isOpen) await never;
      if (fate === "lose") throw problem(0);
      return answer;
    };
    const outbox = new Outbox(new ItemStore(PATH, shelf, update), {
      plan: request("plan", (item) => this.#plan(item)),
      send: request("send", (sent) => this.#store(sent)),
    });
    const close = () => {
      isOpen = false;
    };
    return Object.assign(outbox, { close });
  }

  #plan({ draft, undoes }) {
    const after = this.record.length;
    if (undoes) return [{ route: "rulings", body: { unit: "undo" }, after }];
    if (this.illegal.has(draft.declaration.unit)) throw problem(422);
    const bodies = [draft.declaration, ...(draft.answers ?? [])];
    return bodies.map((body, index) => ({ route: "declarations", body, after: index ? null : after }));
  }

  #store({ body, key, after }) {
    if (this.#answers.has(key)) return this.#answers.get(key);
    if (after !== null && after !== this.record.length) throw problem(409);
    if (this.refusedLate.has(body.unit)) throw problem(422);
    return this.#answers.set(key, { receipt: { seq: this.record.push(body.unit) } }).get(key);
  }
}

export const entry = (unit, ...answering) => ({
  text: unit,
  draft: { declaration: { unit }, answers: answering.map((other) => ({ unit: other })) },
});
