// A step's choices as buttons. One that stays is the same element, so a redraw can't swallow a tap.

import { fill, h, set } from "../../lib/dom.js";
import { dice, die } from "../../match/dice.js";

const KEY_CAPS = { Escape: "Esc", Backspace: "⌫", Delete: "Del", Enter: "Enter", " ": "␣" };
const drawn = new WeakMap();

export const keyCap = (key) => KEY_CAPS[key] ?? key.toUpperCase();

export function showButtons(list, choices = [], press) {
  const old = new Map([...list.children].map((button) => [button.dataset.key, button]));
  const buttons = choices
    .filter(({ isHidden }) => !isHidden)
    .map((choice) => dressed(old.get(choice.key) ?? keyButton(choice.key, press), choice));
  for (const button of old.values()) if (!buttons.includes(button)) button.remove();
  buttons.forEach((button, index) => {
    if (list.children[index] !== button) list.insertBefore(button, list.children[index] ?? null);
  });
}

/** A click leaves the focus where it was, or the next Enter would press the button again. */
export function tapTarget(selector, attributes, onclick) {
  return h(selector, {
    ...attributes,
    type: "button",
    onclick,
    onmousedown: (event) => event.preventDefault(),
  });
}

/** Whether an element has yet to be drawn with this content. Most key presses change few of them. */
export function isNews(element, content) {
  const [before, now] = [drawn.get(element), JSON.stringify(content)];
  drawn.set(element, now);
  return before !== now;
}

function keyButton(key, press) {
  const attributes = { "data-key": key ?? "", "aria-keyshortcuts": key, "data-repeats": key === "Backspace" };
  return tapTarget("button", attributes, () => press(key));
}

function dressed(button, { key, label, value, face, faces, isDim, isPrimary }) {
  if (!isNews(button, [label, value, face, faces, isDim, isPrimary])) return button;
  button.className = "";
  set(button, { class: [isDim && "dim", isPrimary && "primary", value && "stated"] });
  if (!label) return fill(button, face ? die(face) : key);
  const cap = key && h("kbd", { "aria-hidden": true }, keyCap(key));
  return fill(button, cap, h("span", label, value && [" ", h("b", value)]), faces && dice(faces));
}
