// @ts-check
// The tables of a round that is being arranged. Choosing one team or table and then another swaps them.

import { badge, sideMark } from "../../lib/components.js";
import { fill, h, set } from "../../lib/dom.js";
import words from "../../tournament/strings.js";
import { teamName } from "../../tournament/view.js";
import { seated } from "./draft.js";
import t from "./strings/rounds.js";

/** @import { RoundDraft } from "./draft.js" */
/** @import { TournamentEditor } from "./editor.js" */
/** @import { View } from "../../tournament/view.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const RECENT_SIDES = 3;

/** Its buttons stay in place as teams move, so that neither the focus nor a tap is lost. */
export class Seating {
  element = h("ol.seating.plain", { onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event) });
  /** @type {string | number | null} The team, or the table from 0, that is to be swapped. */
  chosen = null;
  /** @type {HTMLButtonElement[][]} A table's number, red, the swap of sides, and blue; or just a bye. */
  #rows = [];
  #shape = "";

  /**
   * @param {TournamentEditor} editor
   * @param {RoundDraft} draft
   * @param {(change?: () => void) => void} onMove Makes the change, if there is one, and draws again.
   */
  constructor(editor, draft, onMove) {
    this.editor = editor;
    this.draft = draft;
    this.onMove = onMove;
  }

  draw() {
    const { proposal, byes, warnings } = this.draft;
    const pairings = proposal ? this.draft.pairings : [];
    const shape = `${pairings.length} ${byes.length}`;
    if (shape !== this.#shape) this.#build(pairings.length, byes.length);
    this.#shape = shape;
    const warned = warnings.flatMap(({ teams = [] }) => teams);
    for (const [index, { red, blue }] of pairings.entries()) {
      const [table, left, , right] = this.#rows[index];
      set(table, { "aria-pressed": this.chosen === index, disabled: pairings.length < 2 });
      this.#seat(left, red, "red");
      this.#seat(right, blue, "blue");
      const isRematch = proposal?.can_swap && haveMet(this.editor.view, red, blue);
      const isWarned = warned.includes(red) || warned.includes(blue);
      this.element.children[index].className = isRematch ? "bad" : isWarned ? "warn" : "";
    }
    for (const [index, team] of byes.entries()) {
      this.#seat(this.#rows[pairings.length + index][0], team);
      this.element.children[pairings.length + index].className = warned.includes(team) ? "warn" : "";
    }
  }

  /**
   * @param {number} tables
   * @param {number} byes
   */
  #build(tables, byes) {
    /** @type {(look: string, onclick: () => void, label?: string, text?: string) => HTMLButtonElement} */
    const button = (look, onclick, label, text) =>
      h("button", { type: "button", class: look, onclick, "aria-label": label, title: label }, text);
    const { draft } = this;
    const tableRows = Array.from({ length: tables }, (_, index) => {
      const turn = () =>
        this.#swap(() => draft.swapTeams(draft.pairings[index].red, draft.pairings[index].blue));
      return [
        button("table", () => this.#choose(index), words.tableNumber(index + 1), String(index + 1)),
        button("seat", () => this.#choose(draft.pairings[index].red)),
        button("quiet turn", turn, t.swapSides(index + 1), "⇄"),
        button("seat", () => this.#choose(draft.pairings[index].blue)),
      ];
    });
    const byeRows = Array.from({ length: byes }, (_, index) => [
      button("seat", () => this.#choose(draft.byes[index])),
    ]);
    this.#rows = [...tableRows, ...byeRows];
    this.chosen = null;
    for (const [index, each] of this.#rows.flat().entries()) each.tabIndex = index === 1 ? 0 : -1;
    fill(
      this.element,
      tableRows.map((row) => h("li", row)),
      byeRows.map((row) => h("li", h("span"), row, h("span.bye", badge(null, words.bye)))),
    );
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {string} team
   * @param {"red" | "blue"} [side]
   */
  #seat(button, team, side) {
    const { chosen, draft } = this;
    /** @type {View} */
    const view = this.editor.view;
    const row = view.standings.rows.find((each) => each.team === team);
    const past = view.pairings.flatMap(({ pairings }) => pairings).filter(({ forfeit }) => !forfeit);
    const sides = past.flatMap(({ red, blue }) => (red === team ? "red" : blue === team ? "blue" : []));
    const isSeeded = draft.proposal?.knockout;
    const standing =
      row && view.pairings.length > 0 && (isSeeded ? words.seed(seedOf(view, team)) : t.points(row.points));
    const isOpen = typeof chosen !== "string" || this.#maySwap(chosen, team);
    const isRematch = typeof chosen === "string" && isOpen && this.#makesRematch(chosen, team);
    set(button, { "aria-pressed": chosen === team, "aria-disabled": !isOpen, "data-team": team });
    fill(
      button,
      h("span.name", side && sideMark(side), teamName(view, team)),
      standing &&
        h(
          "small",
          standing,
          isRematch
            ? badge("bad", t.rematch)
            : h(
                "span",
                { "aria-hidden": true, title: t.lastSides },
                sides.slice(-RECENT_SIDES).map(sideMark),
              ),
        ),
    );
  }

  /** @param {string | number} next */
  #choose(next) {
    const { chosen, draft } = this;
    if (typeof chosen === "number" && typeof next === "number" && chosen !== next)
      return this.#swap(() => draft.swapTables(chosen, next));
    if (
      typeof chosen === "string" &&
      typeof next === "string" &&
      chosen !== next &&
      this.#maySwap(chosen, next)
    )
      return this.#swap(() => draft.swapTeams(chosen, next));
    this.chosen = chosen === next ? null : next;
    this.onMove();
  }

  /** @param {() => void} change */
  #swap(change) {
    this.chosen = null;
    this.onMove(change);
  }

  /**
   * @param {string} one
   * @param {string} other
   */
  #maySwap(one, other) {
    return Boolean(this.draft.proposal?.can_swap) || one === other || this.#opponentOf(one) === other;
  }

  /**
   * @param {string} one
   * @param {string} other
   */
  #makesRematch(one, other) {
    const { view } = this.editor;
    if (one === other || this.#opponentOf(one) === other) return false;
    return haveMet(view, one, this.#opponentOf(other)) || haveMet(view, other, this.#opponentOf(one));
  }

  /** @param {string} team */
  #opponentOf(team) {
    const table = this.draft.pairings.find((each) => seated([each]).includes(team));
    return table?.red === team ? table.blue : table?.red;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape" && this.chosen !== null) {
      event.preventDefault();
      return this.#choose(this.chosen);
    }
    const from = /** @type {HTMLButtonElement} */ (event.target);
    const row = this.#rows.findIndex((buttons) => buttons.includes(from));
    if (!(event.key in ARROWS) || row < 0) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const column = this.#rows[row].length > 1 ? this.#rows[row].indexOf(from) : 1;
    const buttons = this.#rows[row + down] ?? [];
    const to = buttons.length > 1 ? buttons[column + right] : buttons[0];
    if (!to || to.disabled) return;
    for (const each of this.#rows.flat()) each.tabIndex = each === to ? 0 : -1;
    to.focus();
  }
}

/**
 * @param {View} view
 * @param {string} one
 * @param {string | undefined} other
 */
function haveMet({ pairings: rounds }, one, other) {
  /** @param {{ red: string, blue: string }} table */
  const isTheirs = ({ red, blue }) => (red === one && blue === other) || (red === other && blue === one);
  return rounds.some(({ pairings }) => pairings.some(isTheirs));
}

/**
 * Before the bracket is made, the table gives the seeds.
 * @param {View} view
 * @param {string} team
 */
function seedOf({ standings }, team) {
  const seeds =
    standings.bracket?.seeds ?? standings.rows.filter((row) => !row.withdrawn).map((row) => row.team);
  return seeds.indexOf(team) + 1;
}
