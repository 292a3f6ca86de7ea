// @ts-check
// The fields of a modifier on the spot. Its sign is its key, and it is whole as soon as it has a value.

import {
  fieldsFor,
  LARGEST_VALUE,
  LONGEST_NAME,
  MOST_MODIFIERS,
  modifierInWords,
  nameFrom,
  takesModifiers,
  targetChoices,
  usesOf,
} from "../../declare/modifiers.js";
import declare from "../../declare/strings.js";
import { Problem } from "../../lib/api.js";
import t from "./strings.js";

/**
 * @import { SpotModifier, State } from "server"
 * @typedef {import("../../declare/actions.js").Blank} Blank
 * @typedef {{ declaration: Blank, answers?: Blank[], asks: string[] }} Draft
 */

/** @param {Draft} draft */
const attacksIn = ({ declaration, answers = [] }) => [
  declaration,
  ...answers.filter(({ type }) => type === "counter"),
];

/** @type {(draft: Draft) => Blank} Once counter-fire has been named, a new modifier is for that. */
const latestAttack = (draft) => attacksIn(draft).at(-1) ?? draft.declaration;

/**
 * @param {State} state
 * @param {Draft} draft
 */
export function modifierFields(state, draft) {
  if (!takesModifiers(state, draft.declaration)) return [];
  return [signField(state, "-", "minus", -1), signField(state, "+", "plus", 1)];
}

/**
 * What is asked after the value, where there is a choice.
 * @param {State} state
 * @param {Draft} draft
 */
export function modifierQuestions(state, draft) {
  const attack = latestAttack(draft);
  const value = attack.modifiers?.at(-1)?.value;
  if (!value) return [];
  /** @type {(name: string, read: (answer: any) => object, choices?: string[][]) => any} */
  const question = (name, read, choices) => ({
    name: `modifier_${name}`,
    label: declare.modifier[name],
    kind: choices ? "choice" : "text",
    choices,
    get: () => undefined,
    set: (/** @type {Draft} */ next, /** @type {any} */ answer) =>
      Object.assign(latestAttack(next).modifiers.at(-1), read(answer)),
  });
  return [
    { ...question("name", (typed) => ({ name: nameFrom(typed) })), longest: LONGEST_NAME },
    question("use", fieldsFor, usesOf(state, attack, value)),
    question("target", (id) => ({ target: id || undefined }), targetChoices(state, attack)),
  ].filter(({ choices }) => !choices || choices.length > 1);
}

/**
 * @param {State} state
 * @param {string} key
 * @param {"minus" | "plus"} name
 * @param {number} sign
 */
function signField(state, key, name, sign) {
  const hasSign = (/** @type {SpotModifier} */ { value }) => Math.sign(value) === sign;

  /** @param {Draft} draft */
  const get = (draft) =>
    attacksIn(draft).flatMap((attack, index) =>
      (attack.modifiers ?? []).filter(hasSign).map((/** @type {SpotModifier} */ modifier) => {
        const words = modifierInWords(state, modifier);
        return index ? `${declare.types.counter}${t.colon}${words}` : words;
      }),
    );

  /**
   * @param {Draft} draft
   * @param {number} size
   */
  function add(draft, size) {
    const attack = latestAttack(draft);
    if (size < 1 || size > LARGEST_VALUE) throw new Problem(422, { detail: t.modifierSize(LARGEST_VALUE) });
    attack.modifiers = [...(attack.modifiers ?? []), { name: nameFrom(), value: sign * size }];
    if (attack.modifiers.length > MOST_MODIFIERS)
      throw new Problem(422, { detail: t.tooManyModifiers(MOST_MODIFIERS) });
    draft.asks.push(...modifierQuestions(state, draft).map((question) => question.name));
  }

  /** @param {Draft} draft */
  function removeLast(draft) {
    const attack = attacksIn(draft)
      .filter(({ modifiers }) => modifiers?.some(hasSign))
      .at(-1);
    if (!attack) return;
    attack.modifiers.splice(attack.modifiers.findLastIndex(hasSign), 1);
    if (!attack.modifiers.length) attack.modifiers = undefined;
  }

  /** @type {(draft: Draft, answer: number | string[] | undefined) => void} With no digits, the answer is what `get` gave. */
  const set = (draft, answer) => {
    if (typeof answer === "number") add(draft, answer);
    else if (!answer) removeLast(draft);
  };
  return { key, name, kind: "number", label: t.fields[name], hint: t.aboutModifiers, get, set };
}
