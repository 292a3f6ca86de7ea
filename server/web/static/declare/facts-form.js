// @ts-check
// A form for what the tape measure showed. A fact that is left at its default isn't stated.

/** @import { Facts, State } from "server" */

import { field, select } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { piecesOf } from "../match/reading.js";
import { FACTS, factOf, restated } from "./facts.js";
import { pieceName } from "./names.js";
import t from "./strings.js";

/**
 * @typedef {ReturnType<typeof factOf>} Fact
 * @typedef {{ id: string, side: string }} Piece
 * @typedef {(fact: Fact, value: any, state: State, onStated: (value: any) => void) => HTMLElement} Control
 *   Null takes a statement back.
 */

const CONTROLS = { number, choice, flag, piece, pieces };

/**
 * Asks for the facts in `names`, of a `declaration` that may have several targets.
 * @param {any} timeline
 * @param {(keyof Facts)[]} names
 * @param {Facts | undefined} given
 * @param {(facts: Facts) => void} onChange
 * @param {{ targets?: string[] }} [declaration]
 */
export function factsForm(timeline, names, given, onChange, declaration) {
  let facts = given;

  /** @param {keyof Facts} name */
  function control(name) {
    const fact = factOf(timeline.setup, name, declaration);
    return CONTROLS[fact.kind](fact, facts?.[name], timeline.latest, (value) => {
      facts = restated(facts, { [name]: value });
      onChange(facts ?? {});
    });
  }

  const all = /** @type {(keyof Facts)[]} */ ([...new Set([...names, ...Object.keys(given ?? {})])]);
  const usual = all.filter((name) => FACTS[name].isCommon || given?.[name] !== undefined);
  const rare = all.filter((name) => !usual.includes(name));
  return h(
    ".facts",
    h(".fact-list", usual.map(control)),
    rare.length > 0 && h("details", h("summary", t.moreFacts), h(".fact-list", rare.map(control))),
  );
}

/** @type {Control} */
function number({ label, most: max }, value, _, onStated) {
  const oninput = (/** @type {any} */ { target }) =>
    onStated(target.value === "" ? null : Math.round(target.valueAsNumber));
  return field(label, h("input", { type: "number", inputmode: "numeric", min: 0, max, value, oninput }));
}

/** @type {Control} */
function choice(fact, value, _, onStated) {
  const choices = [[null, t.unstated], ...(fact.choices ?? [])];
  const onchange = (/** @type {any} */ { target }) => onStated(choices[target.selectedIndex][0]);
  const options = choices.map(([key, words]) => [`${key ?? ""}`, words]);
  return field(fact.label, select({ value, onchange }, options));
}

/** @type {Control} */
function flag({ label, usual }, value, _, onStated) {
  const onchange = (/** @type {any} */ { target }) =>
    onStated(target.checked === usual ? null : target.checked);
  return h(
    "label.check",
    h("input", { type: "checkbox", checked: Boolean(value ?? usual), onchange }),
    label,
  );
}

/** @type {Control} */
function piece(fact, value, state, onStated) {
  /** @type {[string, string][]} */
  const choices = candidates(fact, state).map(({ id }) => [id, pieceName(state, id)]);
  return choice({ ...fact, choices }, value, state, onStated);
}

/** @type {Control} */
function pieces(fact, value, state, onStated) {
  const box = (/** @type {Piece} */ { id }) =>
    h("input", { type: "checkbox", value: id, checked: value?.includes?.(id) });
  const boxes = candidates(fact, state).map((one) => h("label.check", box(one), pieceName(state, one.id)));
  /** @param {any} event */
  function onchange({ currentTarget }) {
    const ids = [...currentTarget.querySelectorAll(":checked")].map((ticked) => ticked.value);
    onStated(ids.length ? ids : null);
  }
  return h("fieldset", { onchange }, h("legend", fact.label), boxes);
}

/**
 * @param {Fact} fact
 * @param {State} state
 * @returns {Piece[]}
 */
function candidates({ among, only }, state) {
  const acting = (state.reaction ?? state.phase)?.side;
  const standing = piecesOf(state).filter(({ out }) => !out);
  if (among === "all") return standing;
  /** @param {Piece} piece */
  const fits = ({ id, side }) => only?.includes(id) ?? (side === acting) === (among === "friends");
  return standing.filter((one) => one.profile && fits(one));
}
