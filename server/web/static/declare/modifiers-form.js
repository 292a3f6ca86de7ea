// @ts-check
// A form for a referee's modifiers. What it shows is what is declared: there is nothing to apply.

/** @import { SpotModifier, State } from "server" */

import { field, select } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { signed } from "../match/reading.js";
import {
  fieldsFor,
  LARGEST_VALUE,
  LONGEST_NAME,
  MOST_MODIFIERS,
  nameFrom,
  targetChoices,
  useOf,
  usesOf,
} from "./modifiers.js";
import t from "./strings.js";

const VALUES = Array.from({ length: 2 * LARGEST_VALUE + 1 }, (_, index) => LARGEST_VALUE - index)
  .filter(Boolean)
  .map((value) => [`${value}`, signed(value, 1)]);

/**
 * @param {State} state
 * @param {import("./actions.js").Blank} declaration
 * @param {(modifiers: SpotModifier[] | undefined) => void} onChange
 * @param {() => string[]} [caught] Those whom it is known to catch, besides its targets.
 */
export function modifiersForm(state, declaration, onChange, caught = () => []) {
  /** @type {SpotModifier[]} */
  let modifiers = declaration.modifiers ?? [];
  const form = h(".modifiers.stack");

  /** @param {SpotModifier[]} changed */
  function keep(changed) {
    modifiers = changed;
    onChange(changed.length ? changed : undefined);
  }

  /** @param {string} [focused] The name of the control that is to have the focus. */
  function draw(focused) {
    const button = h("button.small.quiet", { type: "button", name: "add", onclick: add }, t.modifier.add);
    fill(form, modifiers.map(row), modifiers.length < MOST_MODIFIERS && button);
    if (focused) form.querySelector(`[name=${focused}]`)?.focus();
  }

  function add() {
    keep([...modifiers, { name: nameFrom(), value: -1 }]);
    draw(`name-${modifiers.length - 1}`);
  }

  /**
   * @param {SpotModifier} modifier
   * @param {number} index
   */
  function row(modifier, index) {
    /** @param {Partial<SpotModifier>} changes */
    const change = (changes) =>
      keep(modifiers.map((each, place) => (place === index ? { ...each, ...changes } : each)));
    /** @type {(name: "value" | "use" | "target", value: string, choices: string[][], read: (value: any) => object) => any} */
    const chooser = (name, value, choices, read) => {
      const onchange = (/** @type {any} */ { target }) => {
        change(read(target.value));
        draw(target.name);
      };
      const control = select({ name: `${name}-${index}`, value, onchange }, choices);
      return choices.length > 1 && field(t.modifier[name], control);
    };
    const name = h("input", {
      name: `name-${index}`,
      maxlength: LONGEST_NAME,
      placeholder: nameFrom(),
      value: modifier.name === nameFrom() ? "" : modifier.name,
      oninput: (/** @type {any} */ { target }) => change({ name: nameFrom(target.value) }),
    });
    const remove = () => {
      keep(modifiers.filter((_, place) => place !== index));
      draw("add");
    };
    const targets = targetChoices(state, declaration, [...caught(), modifier.target ?? ""]);
    return h(
      ".fact-list",
      field(t.modifier.name, name),
      chooser("value", `${modifier.value}`, VALUES, (value) => ({
        value: Number(value),
        own_doing: (value < 0 && modifier.own_doing) || undefined,
      })),
      chooser("use", useOf(modifier), usesOf(state, declaration, modifier.value, caught()), fieldsFor),
      chooser("target", modifier.target ?? "", targets, (id) => ({ target: id || undefined })),
      h("button.small.quiet", { type: "button", onclick: remove }, t.modifier.remove),
    );
  }

  draw();
  return form;
}
