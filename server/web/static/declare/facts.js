// What the tape measure showed. A fact that is left at its default isn't stated.

import { field, select } from "../lib/components.js";
import { h } from "../lib/dom.js";
import terms from "../lib/terms.js";
import { carrierName, isAtSea, own, piecesOf, SIDES, unitName } from "../match/reading.js";
import { pieceName } from "./names.js";
import t from "./strings.js";

const USUAL = ["distance", "band", "steps", "on_catapult", "rail_clear"];
// Each is `(label, value, state, onStated) => element`. Null takes a statement back.
const CONTROLS = {
  distance: number(20_000),
  steps: number(99),
  target_steps: number(99),
  minefields: number(9),
  band: choice(() => Object.entries(terms.band)),
  level: choice(() => Object.entries(terms.level)),
  target_level: choice(() => Object.entries(terms.level)),
  on_deck: choice(decks),
  target_on_deck: choice(decks),
  on_catapult: choice(ownUnits),
  in_melee: choice(yesOrNo),
  target_in_melee: choice(yesOrNo),
  in_arc: tick(true),
  rail_clear: tick(true),
  hull_between: tick(false),
  rear: tick(false),
  target_behind: tick(false),
  caught: several((state) => piecesOf(state).filter(({ out }) => !out)),
  near_hull: several(enemies),
  engages: several(enemies),
};

/** Asks for the facts in `names`. With several `targets`, it asks which of them are hit from the rear. */
export function factsForm(timeline, names, given, onChange, { targets = [] } = {}) {
  let facts = { ...given };
  const rear = several((state) => [...new Set(targets)].flatMap((id) => own(state.units, id) ?? []));

  function control(name) {
    const label = name === "distance" ? t.distanceIn(isAtSea(timeline.setup)) : t.facts[name];
    const make = name === "rear" && targets.length > 1 ? rear : CONTROLS[name];
    return make(label, facts[name], timeline.latest, (value) => {
      facts = Object.fromEntries(
        Object.entries({ ...facts, [name]: value }).filter(([, kept]) => kept != null),
      );
      onChange(facts);
    });
  }

  const all = [...new Set([...names, ...Object.keys(facts)])];
  const usual = all.filter((name) => USUAL.includes(name) || name in facts);
  const rare = all.filter((name) => !usual.includes(name));
  return h(
    ".facts",
    h(".fact-list", usual.map(control)),
    rare.length > 0 && h("details", h("summary", t.moreFacts), h(".fact-list", rare.map(control))),
  );
}

function number(max) {
  return (label, value, _, onStated) => {
    const oninput = ({ target }) => onStated(target.value === "" ? null : Math.round(target.valueAsNumber));
    return field(label, h("input", { type: "number", inputmode: "numeric", min: 0, max, value, oninput }));
  };
}

function choice(choicesIn) {
  return (label, value, state, onStated) => {
    const choices = [[null, t.unstated], ...choicesIn(state)];
    const onchange = ({ target }) => onStated(choices[target.selectedIndex][0]);
    return field(
      label,
      select(
        { value, onchange },
        choices.map(([key, words]) => [`${key ?? ""}`, words]),
      ),
    );
  };
}

function tick(usual) {
  return (label, value, _, onStated) => {
    const onchange = ({ target }) => onStated(target.checked === usual ? null : target.checked);
    return h(
      "label.check",
      h("input", { type: "checkbox", checked: Boolean(value ?? usual), onchange }),
      label,
    );
  };
}

function several(piecesIn) {
  return (label, value, state, onStated) => {
    const box = ({ id }) => h("input", { type: "checkbox", value: id, checked: value?.includes?.(id) });
    const boxes = piecesIn(state).map((piece) => h("label.check", box(piece), pieceName(state, piece.id)));
    function onchange({ currentTarget }) {
      const ids = [...currentTarget.querySelectorAll(":checked")].map((ticked) => ticked.value);
      onStated(ids.length ? ids : null);
    }
    return h("fieldset", { onchange }, h("legend", label), boxes);
  };
}

function yesOrNo() {
  return [
    [true, t.yes],
    [false, t.no],
  ];
}

function decks() {
  return SIDES.map((side) => [side, carrierName(side)]);
}

function standing(state) {
  return Object.values(state.units).filter((unit) => !unit.out);
}

function actingSide({ reaction, phase }) {
  return (reaction ?? phase)?.side;
}

function enemies(state) {
  return standing(state).filter(({ side }) => side !== actingSide(state));
}

function ownUnits(state) {
  const units = standing(state).filter(({ side }) => side === actingSide(state));
  return units.map((unit) => [unit.id, unitName(unit)]);
}
