// @ts-check
// A field whose keys go to the keypad, which decides what it holds.

import { h } from "../../lib/dom.js";

/** @import { Keypad } from "./keypad.js" */

/** @type {Record<string, (keypad: Keypad) => unknown>} */
const COMMANDS = {
  Enter: (keypad) => keypad.enter(),
  Escape: (keypad) => keypad.escape(),
  Backspace: (keypad) => keypad.erase(),
  Delete: (keypad) => keypad.erase(),
  ArrowLeft: (keypad) => keypad.step(-1),
  ArrowRight: (keypad) => keypad.step(1),
  ArrowUp: (keypad) => keypad.stepTable(-1),
  ArrowDown: (keypad) => keypad.stepTable(1),
};

/**
 * @param {Keypad} keypad
 * @param {Keypad["cursor"]} place
 * @param {Record<string, unknown>} attributes
 */
export function createCell(keypad, place, attributes) {
  let text = "";
  let isComposing = false;

  /** @param {string} latest */
  function show(latest) {
    text = latest;
    if (!isComposing && element.value !== text) element.value = text;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const command = COMMANDS[event.key];
    if (!command || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!(event.repeat && event.key === "Enter")) command(keypad);
  }

  /** @param {InputEvent} event */
  function onbeforeinput(event) {
    if (isComposing) return;
    event.preventDefault();
    if (event.inputType.startsWith("delete")) keypad.erase();
    else keypad.type(event.data ?? "");
  }

  /**
   * An input method can't be interrupted, so its keys are all taken when it has done.
   * @param {CompositionEvent} event
   */
  function oncompositionend({ data }) {
    isComposing = false;
    show(text);
    keypad.type(data);
  }

  function onfocus() {
    if (keypad.cursor?.table !== place?.table || keypad.cursor?.field !== place?.field) keypad.moveTo(place);
  }

  /** @type {HTMLInputElement} */
  const element = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    ...attributes,
    onkeydown,
    onbeforeinput,
    oninput: () => show(text),
    oncompositionstart() {
      isComposing = true;
    },
    oncompositionend,
    onfocus,
  });
  return { element, show };
}
