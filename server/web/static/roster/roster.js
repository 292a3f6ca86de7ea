// A roster's form: players, each with their units. It serves a match's two sides, or one team.

import { fieldsOf } from "../forms/fields.js";
import { iconButton, sideMark } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { nameOf } from "../lib/language.js";
import terms from "../lib/terms.js";
import { own, SIDES } from "../match/reading.js";
import { isProvisional, provisionalId } from "./identities.js";
import { labelOf } from "./naming.js";
import t from "./strings.js";
import { newUnit, unitForm } from "./unit-form.js";

/**
 * Edits the `players` and `units` of `sheet` in place, and sends `input` events as a control does.
 * `context` is as for `unitForm`: a roster that is `placed` has sides.
 */
export class Roster {
  element = h(".roster.stack", { "data-field": "players" });
  #unfolded = new WeakSet();
  #cards = new Map();

  constructor(sheet, context) {
    Object.assign(this, { sheet, context });
    sheet.players ??= [];
    sheet.units ??= [];
    this.#draw();
  }

  showPoints({ unit_points }) {
    for (const [{ id }, card] of this.#cards) {
      const points = card.querySelector(":scope > summary .points");
      if (points) points.textContent = t.points(own(unit_points, id) ?? 0);
    }
  }

  #draw() {
    const { players, units } = this.sheet;
    this.#cards.clear();
    for (const unit of units) unit.player ??= players[0]?.id;
    const loose = units.filter((unit) => !players.some(({ id }) => id === unit.player));
    const isSolo = !this.context.placed && !players.length;
    fill(
      this.element,
      (isSolo || loose.length > 0) &&
        h(
          ".player",
          loose.map((unit) => this.#unit(unit)),
          isSolo && this.#unitAdder(),
        ),
      h(
        ".columns",
        (this.context.placed ? SIDES : [undefined]).map((side) => this.#side(side)),
      ),
    );
  }

  #side(side) {
    const players = this.sheet.players.filter((player) => player.side === side);
    const add = () => this.#add("players", { side });
    const label = side ? t.addPlayerTo(terms.side[side]) : t.addPlayer;
    return h(
      "section.stack.side",
      { class: side, "aria-label": terms.side[side] },
      side && h("h3", sideMark(side), terms.side[side]),
      players.map((player) => this.#player(player)),
      h("div", addButton(label, add)),
    );
  }

  #player(player) {
    const { sheet } = this;
    const path = `players[${sheet.players.indexOf(player)}]`;
    const held = sheet.units.filter((unit) => unit.player === player.id);
    const naming = isProvisional(player) ? { required: true } : { placeholder: nameOf({ id: player.id }) };
    const remove = () => this.#remove(player, ...held);
    const other = SIDES.find((side) => side !== player.side);
    const cross = () => this.#change(Object.assign(player, { side: other }));
    const card = h(
      ".player",
      { "data-field": path },
      h(
        ".named",
        fieldsOf(player, path).text("name", t.playerName, naming),
        player.side &&
          iconButton(other === "blue" ? "forward" : "back", t.changeSide(terms.side[other]), cross),
        iconButton("close", t.remove(labelOf(player)), remove),
      ),
      held.map((unit) => this.#unit(unit)),
      this.#unitAdder(player),
    );
    this.#cards.set(player, card);
    return card;
  }

  #unitAdder(player) {
    const add = () => this.#add("units", { ...newUnit(this.context), player: player?.id });
    return h("div", { "data-repeats": true }, addButton(t.addUnit, add, "small quiet"));
  }

  #unit(unit) {
    const path = `units[${this.sheet.units.indexOf(unit)}]`;
    const title = h("b", isProvisional(unit) ? (unit.name ?? t.newUnit) : nameOf(unit));
    const onName = () => {
      title.textContent = unit.name ?? t.newUnit;
    };
    const ontoggle = () => this.#unfolded[card.open ? "add" : "delete"](unit);
    const card = h(
      "details.roster-unit",
      { "data-field": path, open: this.#unfolded.has(unit), ontoggle },
      h("summary", title, h("span.points.muted.small")),
      unitForm(unit, path, this.context, { changed: onName, required: isProvisional(unit) }),
      h("button.small.quiet.danger", { type: "button", onclick: () => this.#remove(unit) }, t.removeUnit),
    );
    this.#cards.set(unit, card);
    return card;
  }

  #add(list, fields) {
    const thing = { id: provisionalId(), ...fields };
    this.#unfolded.add(thing);
    this.sheet[list].push(thing);
    this.#change(thing);
  }

  #remove(...things) {
    const { sheet } = this;
    const owner = sheet.players.find(({ id }) => id === things[0].player);
    for (const list of ["players", "units"]) sheet[list] = sheet[list].filter((one) => !things.includes(one));
    this.#change(owner ?? sheet.players[0]);
  }

  /** Draws it all again, and puts the focus on `subject`. */
  #change(subject) {
    this.#draw();
    (this.#cards.get(subject) ?? this.element).querySelector("input, button").focus();
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

export function addButton(label, onclick, look) {
  return h("button", { type: "button", class: look, onclick }, icon("plus"), label);
}
