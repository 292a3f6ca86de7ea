// @ts-check
// The facts that a tape measure shows, for every set of controls. Which of them matter is the server's to say.

/** @import { Facts } from "server" */

import terms, { isOnHexes } from "../lib/terms.js";
import { levelsOf } from "../match/reading.js";
import t from "./strings.js";

/**
 * @typedef {object} Shape
 * @property {"number" | "choice" | "flag" | "piece" | "pieces"} kind
 * @property {string} [key] What states it at the table screen.
 * @property {number} [most]
 * @property {[string | boolean, string][]} [choices] Each value, and its name.
 * @property {boolean} [usual] What a flag is unless it is stated.
 * @property {"friends" | "enemies" | "all"} [among]
 * @property {boolean} [isCommon] Whether a form shows it unfolded.
 * @property {boolean} [isOfTheDeck] Whether it is stated as a phase ends, rather than with a unit's action.
 */

/** @type {Shape["choices"]} */
const YES_OR_NO = [
  [true, t.yes],
  [false, t.no],
];
const [BANDS, LEVELS, DECKS] = [terms.band, terms.level, terms.side].map((names) => Object.entries(names));

/** @type {Record<keyof Facts, Shape>} */
export const FACTS = {
  distance: { key: "d", kind: "number", most: 20_000, isCommon: true },
  band: { key: "b", kind: "choice", choices: BANDS, isCommon: true },
  steps: { key: "s", kind: "number", most: 99, isCommon: true },
  level: { key: "l", kind: "choice", choices: LEVELS },
  on_deck: { key: "o", kind: "choice", choices: DECKS },
  target_steps: { key: "p", kind: "number", most: 99 },
  target_level: { key: "v", kind: "choice", choices: LEVELS },
  target_on_deck: { key: "j", kind: "choice", choices: DECKS },
  rear: { key: "r", kind: "flag", usual: false },
  target_behind: { key: "k", kind: "flag", usual: false },
  in_arc: { key: "a", kind: "flag", usual: true },
  hull_between: { key: "h", kind: "flag", usual: false },
  in_melee: { key: "m", kind: "choice", choices: YES_OR_NO },
  target_in_melee: { kind: "choice", choices: YES_OR_NO },
  engages: { key: "g", kind: "pieces", among: "enemies" },
  caught: { key: "c", kind: "pieces", among: "all" },
  near_hull: { key: "n", kind: "pieces", among: "enemies" },
  minefields: { key: "i", kind: "number", most: 9 },
  on_catapult: { key: "c", kind: "piece", among: "friends", isCommon: true, isOfTheDeck: true },
  rail_clear: { key: "r", kind: "flag", usual: true, isCommon: true, isOfTheDeck: true },
};

/**
 * A fact as it is asked of one declaration. With several targets, `rear` names those that are hit from behind.
 * @param {object} setup
 * @param {keyof Facts} name
 * @param {{ targets?: string[] }} declaration
 * @returns {Shape & { name: string, label: string, only?: string[] }}
 */
export function factOf(setup, name, { targets = [] } = {}) {
  const label = name === "distance" && isOnHexes(setup) ? t.distanceInHexes : t.facts[name];
  const levels = name.endsWith("level") && { choices: Object.entries(levelsOf(setup)) };
  const fact = { ...FACTS[name], ...levels, name, label };
  return name === "rear" && targets.length > 1
    ? { ...fact, kind: "pieces", among: "enemies", only: targets }
    : fact;
}

/**
 * Null or undefined takes a statement back. With none left, there are no facts at all.
 * @param {Facts | undefined} facts
 * @param {Facts} changes
 * @returns {Facts | undefined}
 */
export function restated(facts, changes) {
  const stated = Object.entries({ ...facts, ...changes }).filter(([, value]) => value != null);
  return stated.length ? Object.fromEntries(stated) : undefined;
}
