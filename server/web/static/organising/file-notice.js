// @ts-check
// Says that a file has changed a form, and offers to take that back.

import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import t from "./strings/setup.js";

/**
 * `undo` is on offer until the next change to `form`, which it would take back too. It clears the file's other
 * remarks, beside which this is put.
 * @param {HTMLElement} form
 * @param {unknown[]} warnings Those that aren't text are left out.
 * @param {() => void} undo
 * @param {string} [said] What happened, if it wasn't a file that was read.
 */
export function fileNotice(form, warnings, undo, said = t.fileRead) {
  function onclick() {
    element.parentElement?.replaceChildren();
    undo();
  }
  const lines = warnings.filter((line) => typeof line === "string").map((line) => h("p", line));
  const button = h("button.small", { type: "button", onclick }, t.undoFile);
  const element = notice(
    lines.length ? "warn" : "good",
    h(".row.spread", h("div", h("p", said), lines), button),
  );
  form.addEventListener("input", () => button.remove(), { once: true });
  return element;
}
