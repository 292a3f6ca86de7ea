// A form for what the tape measure showed. A fact that is left at its default isn't stated.

import { field, select } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { piecesOf } from "../match/reading.js";
import { FACTS, factOf, restated } from "./facts.js";
import { pieceName } from "./names.js";
import t from "./strings.js";

// Each is `(fact, value, state, onStated) => element`. Null takes a statement back.
const CONTROLS = { number, choice, flag, piece, pieces };

/** Asks for the facts in `names`, of a `declaration` that may have several targets. */
export function factsForm(timeline, names, given, onChange, declaration) {
  let facts = given;

  function control(name) {
    const fact = factOf(timeline.setup, name, declaration);
    return CONTROLS[fact.kind](fact, facts?.[name], timeline.latest, (value) => {
      facts = restated(facts, { [name]: value });
      onChange(facts ?? {});
    });
  }

  const all = [...new Set([...names, ...Object.keys(given ?? {})])];
  const usual = all.filter((name) => FACTS[name].isCommon || given?.[name] !== undefined);
  const rare = all.filter((name) => !usual.includes(name));
  return h(
    ".facts",
    h(".fact-list", usual.map(control)),
    rare.length > 0 && h("details", h("summary", t.moreFacts), h(".fact-list", rare.map(control))),
  );
}

function number({ label, most: max }, value, _, onStated) {
  const oninput = ({ target }) => onStated(target.value === "" ? null : Math.round(target.valueAsNumber));
  return field(label, h("input", { type: "number", inputmode: "numeric", min: 0, max, value, oninput }));
}

function choice(fact, value, _, onStated) {
  const choices = [[null, t.unstated], ...fact.choices];
  const onchange = ({ target }) => onStated(choices[target.selectedIndex][0]);
  const options = choices.map(([key, words]) => [`${key ?? ""}`, words]);
  return field(fact.label, select({ value, onchange }, options));
}

function flag({ label, usual }, value, _, onStated) {
  const onchange = ({ target }) => onStated(target.checked === usual ? null : target.checked);
  return h(
    "label.check",
    h("input", { type: "checkbox", checked: Boolean(value ?? usual), onchange }),
    label,
  );
}

function piece(fact, value, state, onStated) {
  const choices = candidates(fact, state).map(({ id }) => [id, pieceName(state, id)]);
  return choice({ ...fact, choices }, value, state, onStated);
}

function pieces(fact, value, state, onStated) {
  const box = ({ id }) => h("input", { type: "checkbox", value: id, checked: value?.includes?.(id) });
  const boxes = candidates(fact, state).map((one) => h("label.check", box(one), pieceName(state, one.id)));
  function onchange({ currentTarget }) {
    const ids = [...currentTarget.querySelectorAll(":checked")].map((ticked) => ticked.value);
    onStated(ids.length ? ids : null);
  }
  return h("fieldset", { onchange }, h("legend", fact.label), boxes);
}

function candidates({ among, only }, state) {
  const acting = (state.reaction ?? state.phase)?.side;
  const standing = piecesOf(state).filter(({ out }) => !out);
  if (among === "all") return standing;
  const fits = ({ id, side }) => only?.includes(id) ?? (side === acting) === (among === "friends");
  return standing.filter((one) => one.profile && fits(one));
}
