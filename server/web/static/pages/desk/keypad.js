// @ts-check
// What each key does at the desk, and where the cursor goes next. It has no DOM.

import { Watched } from "../../lib/watched.js";
import { fieldsOf, firstFault, isHp, NO_RESULT, OUTCOMES, slipOf } from "../../tournament/slip.js";
import { isRecorded, tablesOf } from "./outbox.js";

/** @import { Side } from "server" */
/** @import { Field } from "../../tournament/slip.js" */
/** @import { Outbox, Table } from "./outbox.js" */

/** The key that accepts each side's report. */
export const ACCEPT_KEYS = { red: "/", blue: "*" };
/** It keeps a slip from being saved, as after a wrong key the figures may all be one field out. */
const WRONG = "?";
const [TEN, UNDAMAGED, BACK] = ["+", ".", "-"];
/** What a Japanese input method, or a European keypad, gives for these keys. */
const LOOKALIKES = new Map(Object.entries({ "。": ".", ",": ".", "、": ".", "・": "/", ー: "-", "−": "-" }));

export class Keypad extends Watched {
  round = 0;
  /** The table number so far. */
  sought = "";
  /** @type {"unknown" | "recorded" | "gone" | null} Why that table can't be gone to. */
  obstacle = null;
  /** @type {{ table: number, field: Field } | null} Null in the field for a table's number. */
  cursor = null;
  /** @type {Table | null} */
  lastSaved = null;
  #outbox;
  #lastTable = 0;
  /** The next key replaces what the field holds. */
  #isFresh = true;
  /** A table's number has just ended by itself, so an Enter is only the one that habit puts after it. */
  #hasJumped = false;

  /** @param {Outbox} outbox */
  constructor(outbox) {
    super();
    this.#outbox = outbox;
  }

  get tables() {
    return tablesOf(this.#outbox.view, this.round);
  }

  get #whole() {
    return this.#outbox.view.carrier_hp;
  }

  /** @param {number} round */
  turnTo(round) {
    this.round = round;
    this.#lastTable = 0;
    this.lastSaved = null;
    this.moveTo(null);
  }

  /** @param {Keypad["cursor"]} cursor */
  moveTo(cursor) {
    this.cursor = cursor;
    this.sought = "";
    this.obstacle = null;
    this.#isFresh = true;
    this.#hasJumped = false;
    this.#lastTable = cursor?.table ?? this.#lastTable;
    this.tell("moved");
  }

  /** The table under the cursor has gone, so the rest of its slip must go nowhere. */
  interrupt() {
    this.moveTo(null);
    this.obstacle = "gone";
  }

  /** @param {string} text One key's, or all that an input method or a paste brings. */
  type(text) {
    for (const character of text.normalize("NFKC").replace(/\s/g, "")) {
      const key = LOOKALIKES.get(character) ?? character;
      const at = this.#at();
      if (at) this.#typeInto(at.table, at.field, key);
      else if (!this.cursor) this.#seek(key);
    }
    this.tell();
  }

  /** Saves a slip that is whole, and otherwise goes to what it lacks. */
  enter() {
    if (!this.cursor) return this.#enterTable();
    const { table } = this.#at() ?? {};
    const entry = table && this.#outbox.entry(table.id);
    if (!table || !entry || entry.state === "saved" || entry.state === "queued")
      return this.moveTo(this.#hasJumped ? this.cursor : null);
    const field = firstFault(entry.typed, this.#whole);
    if (field) return this.moveTo({ table: table.pairing.table, field });
    const slip = slipOf(entry.typed, this.#whole);
    const changesNothing = !slip && !entry.replaces.some(Boolean) && !table.pairing.reports.length;
    if (changesNothing) this.escape();
    else this.save(table, slip);
  }

  /**
   * @param {Table} table
   * @param {import("server").Slip | null} slip
   */
  save(table, slip) {
    this.lastSaved = table;
    this.#outbox.save(table, slip);
    this.moveTo(null);
  }

  /** Empties the field, or if it is empty, the one before. */
  erase() {
    const at = this.#at();
    if (!at) return this.moveTo(null);
    if (!this.#outbox.typed(at.table)[at.field]) this.step(-1);
    const { table, field } = this.#at() ?? at;
    const typed = { ...this.#outbox.typed(table), [field]: "" };
    const isUntouched = !table.pairing.score && !Object.values(typed).some(Boolean);
    if (isUntouched) this.#outbox.discard(table.id);
    else this.#outbox.type(table, typed);
    this.#isFresh = true;
  }

  /** Drops what was typed for this table, unless it is on its way. */
  escape() {
    const id = this.#at()?.table.id;
    const state = id && this.#outbox.entry(id)?.state;
    if (id && state !== "queued" && state !== "saved") this.#outbox.discard(id);
    this.moveTo(null);
  }

  /**
   * Goes to the next field or the one before. Returns whether there was one.
   * @param {1 | -1} by
   */
  step(by) {
    const at = this.#at();
    if (!at) return false;
    const fields = fieldsOf(this.#outbox.typed(at.table), this.#whole);
    const field = fields[fields.indexOf(at.field) + by];
    if (field) this.moveTo({ table: at.table.pairing.table, field });
    return Boolean(field);
  }

  /** @param {1 | -1} by */
  stepTable(by) {
    const open = this.tables
      .filter(({ pairing }) => !isRecorded(pairing))
      .map(({ pairing }) => pairing.table);
    const table = open[open.indexOf(this.cursor?.table ?? 0) + by];
    if (table || by < 0) this.moveTo(table ? { table, field: "outcome" } : null);
  }

  #at() {
    const table = this.cursor && this.tables[this.cursor.table - 1];
    return this.cursor && table && !isRecorded(table.pairing) ? { table, field: this.cursor.field } : null;
  }

  /** @param {string} key */
  #seek(key) {
    if (key === BACK) return this.moveTo(null);
    // The rest of a slip for a table that isn't there must not be taken for another table's number.
    if (this.obstacle) return;
    this.sought += key;
    if (!/^\d+$/.test(this.sought) || isComplete(this.sought, this.tables.length)) this.#goToSought();
    this.#hasJumped = this.cursor !== null;
  }

  #goToSought() {
    const pairing = /^\d+$/.test(this.sought) && this.tables[Number(this.sought) - 1]?.pairing;
    if (pairing && !isRecorded(pairing)) return this.moveTo({ table: pairing.table, field: "outcome" });
    this.obstacle = pairing ? "recorded" : "unknown";
    this.tell();
  }

  /** With no number, it goes to the next table that has no result. */
  #enterTable() {
    if (this.obstacle) return this.#setAside();
    if (this.sought) return this.#goToSought();
    const due = this.tables.filter(({ id, pairing }) => {
      const state = this.#outbox.entry(id)?.state;
      return !isRecorded(pairing) && (state ? state !== "queued" && state !== "saved" : !pairing.score);
    });
    const next = due.find(({ pairing }) => pairing.table > this.#lastTable) ?? due.at(0);
    if (next) this.moveTo({ table: next.pairing.table, field: "outcome" });
  }

  /** Somebody who types without looking must still find out that the slip went nowhere. */
  #setAside() {
    this.tell("missed");
    this.moveTo(null);
  }

  /**
   * @param {Table} table
   * @param {Field} field
   * @param {string} key
   */
  #typeInto(table, field, key) {
    const side = /** @type {Side[]} */ (["red", "blue"]).find((each) => ACCEPT_KEYS[each] === key);
    if (side) {
      const report = table.pairing.reports.find(({ team }) => team === table.pairing[side]);
      return report && this.save(table, report.slip);
    }
    if (key === BACK && field !== "outcome") return this.step(-1);
    const typed = this.#outbox.typed(table);
    const [text, isDone] = this.#afterKey(field, this.#isFresh ? "" : typed[field], key);
    this.#outbox.type(table, { ...typed, [field]: text });
    this.#isFresh = field === "outcome";
    if (isDone) this.step(1);
  }

  /**
   * What a field holds after one more key, and whether that fills it.
   * @param {Field} field
   * @param {string} before
   * @param {string} key
   * @returns {[string, boolean]}
   */
  #afterKey(field, before, key) {
    const [text, whole] = [before + key, this.#whole ?? 0];
    if (field === "outcome") return [key in OUTCOMES || key === NO_RESULT ? key : WRONG, true];
    if (isHp(field)) {
      if (text === UNDAMAGED) return [String(whole), true];
      if (/^\d+$/.test(text) && !(before && isComplete(before, whole)))
        return [text, isComplete(text, whole)];
    } else {
      if ([...text].every((each) => each === TEN)) return [text, false];
      if (/^\+*\d$/.test(text)) return [String(10 * before.length + Number(key)), true];
    }
    return [before.replace(WRONG, "") + WRONG, true];
  }
}

/**
 * Whether no further digit could belong to a number of at most `most`.
 * @param {string} digits
 * @param {number} most
 */
const isComplete = (digits, most) => digits.length >= String(most).length || Number(digits) * 10 > most;
