// @ts-check
// Asks before a dialog closes on what was typed into it.

import { confirmed } from "../lib/components.js";
import t from "./strings.js";

const CHOICES = "select, [type=checkbox], [type=radio]";

/**
 * @typedef {object} Typing
 * @property {boolean} [isKept] It outlasts a reload, so leaving the page needs no warning.
 * @property {boolean} [isTyped] The dialog opens on what was typed before.
 */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Typing} typing
 */
export function askBeforeLeaving(dialog, { isKept = false, isTyped = false } = {}) {
  /** @param {Event} event */
  async function ask(event) {
    if (!isTyped || !event.cancelable) return;
    event.preventDefault();
    event.stopPropagation();
    const answer = confirmed(t.leave, t.leaveWarning, t.discard);
    // A stray Enter must choose Cancel, which comes after the button that has the focus.
    /** @type {HTMLElement} */ (document.activeElement?.nextElementSibling)?.focus();
    if (await answer) dialog.close();
  }

  /** @param {BeforeUnloadEvent} event */
  function warn(event) {
    if (isTyped && dialog.open) event.preventDefault();
  }

  dialog.addEventListener("input", ({ target }) => {
    isTyped ||= target instanceof Element && !target.matches(CHOICES);
  });
  // A browser lets `cancel` be refused only once in a row, so Esc is taken before it comes to that.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && ask(event));
  dialog.addEventListener("cancel", ask);
  dialog.querySelector("header button")?.addEventListener("click", ask, { capture: true });
  if (isKept) return;
  addEventListener("beforeunload", warn);
  dialog.addEventListener("close", () => removeEventListener("beforeunload", warn));
}
