// Labelled controls that write into an object as they are used. A control left empty leaves its key out.

import { field, select } from "../lib/components.js";
import { h, set } from "../lib/dom.js";
import { language } from "../lib/language.js";
import t from "./strings.js";
import { isBlank } from "./typed.js";

const LONGEST_NAME = 120;
const LARGEST_COUNT = 999;
const FARTHEST_MM = 100_000;

/** `path` is where `target` lies in the request, such as `units[2]`, so that faults can find their fields. */
export function fieldsOf(target, path = "") {
  const pathTo = (key) => (path ? `${path}.${key}` : key);

  function put(key, value) {
    if (value === undefined) delete target[key];
    else target[key] = value;
  }

  function labelled(key, label, control, read, { hint, changed, ...attributes }) {
    control.addEventListener("input", () => {
      put(key, read());
      changed?.();
    });
    return set(field(label, set(control, attributes), hint), { "data-field": pathTo(key) });
  }

  function text(key, label, { lines, ...options } = {}) {
    const value = target[key]?.[language] ?? target[key];
    const input = h(lines ? "textarea" : "input", { value, rows: lines, maxlength: LONGEST_NAME });
    function read() {
      const words = input.value.replace(lines ? /[^\P{Cc}\n]/gu : /\p{Cc}/gu, " ").trim();
      input.setCustomValidity(input.value && isBlank(words) ? (options.required ? t.blank : t.unseen) : "");
      return isBlank(words) ? undefined : words;
    }
    return labelled(key, label, input, read, { autocomplete: "off", ...options });
  }

  /** With `unit: 60`, minutes are typed and seconds are kept. */
  function number(key, label, { unit = 1, ...options } = {}) {
    const input = numberInput({ value: target[key] && target[key] / unit, step: unit === 1 ? 1 : "any" });
    const read = () => (isFilled(input) ? Math.round(input.valueAsNumber * unit) : undefined);
    return labelled(key, label, input, read, options);
  }

  /** `choices` are pairs of a value and its label. Unless the key has one of them, it takes the first. */
  function choice(key, label, choices, options = {}) {
    const named = choices.map(([value, name]) => [String(value ?? ""), name]);
    const index = choices.findIndex(([value]) => value === (target[key] ?? undefined));
    const control = select({ value: named[Math.max(index, 0)]?.[0] }, named);
    const read = () => choices[control.selectedIndex]?.[0];
    put(key, read());
    return labelled(key, label, control, read, { name: pathTo(key), ...options });
  }

  function check(key, label, attributes) {
    const oninput = () => put(key, box.checked || undefined);
    const box = h("input", { type: "checkbox", checked: Boolean(target[key]), oninput, ...attributes });
    return h("label.check", { "data-field": pathTo(key) }, box, label);
  }

  /** Numbers that are given all together or not at all. `labels` has the shape of the value. */
  function numbers(key, legend, labels, { usual, ...limits } = {}) {
    const names = Object.keys(labels);
    const inputs = names.map((name) =>
      numberInput({ value: target[key]?.[name], placeholder: usual?.[name], ...limits }),
    );
    function oninput() {
      const entries = inputs.map((input, index) => [names[index], input.valueAsNumber]);
      const whole = Object.assign(Array.isArray(labels) ? [] : {}, Object.fromEntries(entries));
      for (const input of inputs) input.required = inputs.some(({ value }) => value);
      put(key, inputs.every(isFilled) ? whole : undefined);
    }
    const fields = inputs.map((input, index) => field(labels[names[index]], input));
    return h("fieldset.numbers", { "data-field": pathTo(key), oninput }, h("legend", legend), fields);
  }

  const point = (key, legend, usual) =>
    numbers(key, legend, ["x", "y"], { usual, min: -FARTHEST_MM, max: FARTHEST_MM });
  const facing = (key, options) => number(key, t.facing, { max: 359, ...options });

  return { text, number, choice, check, numbers, point, facing };
}

/** The choices in one of the glossary's tables, or in any other object of labels. */
export const choicesOf = (labels) => Object.entries(labels);

const numberInput = (attributes) => h("input", { type: "number", min: 0, max: LARGEST_COUNT, ...attributes });
const isFilled = (input) => input.value !== "" && input.validity.valid;
