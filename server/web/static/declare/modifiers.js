// @ts-check
// A referee's modifiers on the spot, for every set of controls. The server says whether each has a roll to change.

/** @import { SpotModifier, State } from "server" */

import terms from "../lib/terms.js";
import { own, signed } from "../match/reading.js";
import { pieceName } from "./names.js";
import t from "./strings.js";

export const MOST_MODIFIERS = 8;
export const LARGEST_VALUE = 20;
export const LONGEST_NAME = 40;
const SINCE_VERSION = 2;

/**
 * @typedef {import("./actions.js").Blank} Blank
 * @typedef {"attack" | "evasion" | "own_doing" | "counter"} Use The roll that it changes, and why, as one choice.
 */

/**
 * @param {State} state
 * @param {Blank} declaration
 */
export function takesModifiers(state, { type, unit, ability }) {
  if (state.rules < SINCE_VERSION) return false;
  if (type === "use") return Boolean(own(own(state.units, unit)?.abilities ?? {}, ability)?.sheet.strike);
  return ["attack", "fire_missile", "counter"].includes(type);
}

/**
 * Only a machine evades, and never a missile. Only a doll returns fire.
 * @param {State} state
 * @param {Blank} declaration
 * @param {number} value
 * @param {string[]} [caught] Any others that it is known to catch.
 * @returns {[Use, string][]}
 */
export function usesOf(state, declaration, value, caught = []) {
  const { type, unit } = declaration;
  const isMachine = own(state.units, unit)?.hp === null;
  const isSworn = (/** @type {string} */ id) => own(state.units, id)?.standing_order === "always";
  /** @type {Use[]} */
  const uses = ["attack"];
  if (isMachine && type !== "fire_missile") uses.push("evasion");
  if (uses.includes("evasion") && value < 0) uses.push("own_doing");
  if (!isMachine && type === "attack" && shotAt(declaration, caught).some(isSworn)) uses.push("counter");
  return uses.map((use) => [use, useName(use)]);
}

/**
 * All of them, under an empty id, and then each. There is nothing to choose with only one.
 * @param {State} state
 * @param {Blank} declaration
 * @param {string[]} [caught] Any others that it is known to catch.
 * @returns {[string, string][]}
 */
export function targetChoices(state, declaration, caught = []) {
  /** @type {[string, string][]} */
  const each = shotAt(declaration, caught).map((id) => [id, pieceName(state, id)]);
  return each.length > 1 ? [["", t.modifier.everyTarget], ...each] : [];
}

/** @param {Use} use */
const useName = (use) => (use === "counter" ? t.types.counter : t.modifier.uses[use]);

/** @type {(declaration: Blank, caught: string[]) => string[]} */
const shotAt = ({ target, targets = [], facts }, caught) => [
  ...new Set([target, ...targets, ...(facts?.caught ?? []), ...caught].filter(Boolean)),
];

/**
 * The modifiers without their names, which make no difference to the odds.
 * @param {SpotModifier[] | undefined} modifiers
 */
export const unnamed = (modifiers) => modifiers?.map((modifier) => ({ ...modifier, name: nameFrom() }));

/**
 * @param {SpotModifier} modifier
 * @returns {Use}
 */
export const useOf = ({ roll = "attack", own_doing }) => (own_doing ? "own_doing" : roll);

/**
 * @param {Use | undefined} use
 * @returns {Partial<SpotModifier>}
 */
export const fieldsFor = (use = "attack") => ({
  roll: use === "attack" ? undefined : use === "counter" ? use : "evasion",
  own_doing: use === "own_doing" || undefined,
});

/**
 * What was typed, cut to length. A referee in a hurry needn't type any.
 * @param {string} [typed]
 */
export const nameFrom = (typed = "") =>
  [...typed.replace(/\p{Cc}/gu, " ").trim()].slice(0, LONGEST_NAME).join("") || terms.factor.referee;

/**
 * @param {State} state
 * @param {SpotModifier} modifier
 */
export function modifierInWords(state, modifier) {
  const { name, value, target } = modifier;
  const use = useOf(modifier);
  const notes = [use !== "attack" && useName(use), target && pieceName(state, target)];
  const noted = notes.filter(Boolean).join(" · ");
  return `${name} ${signed(value, 1)}${noted && t.because(noted)}`;
}
