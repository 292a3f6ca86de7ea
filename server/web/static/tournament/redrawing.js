// @ts-check
// Draws part of a page again without losing the reader's place in it.

import { fill } from "../lib/dom.js";

const CONTROLS = "a, button, summary, select, input, [tabindex]";

/**
 * As `fill`, but keeps the focus. Whatever has a `data-key` also keeps how far it is scrolled, and stays
 * open or shut if the reader made it so.
 * @param {HTMLElement} element
 * @param {...unknown} content
 */
export function redraw(element, ...content) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const name = focused && nameOf(focused);
  const places = new Map(
    keyed(element).map((old) => [old.dataset.key, { old, left: old.scrollLeft, top: old.scrollTop }]),
  );
  fill(element, content);
  for (const each of keyed(element)) {
    const { old, left, top } = places.get(each.dataset.key) ?? {};
    if (left || top) each.scrollTo({ left, top });
    if (old?.dataset.chosen) {
      each.toggleAttribute("open", old.hasAttribute("open"));
      each.dataset.chosen = "true";
    }
  }
  const controls = /** @type {HTMLElement[]} */ (focused ? [...element.querySelectorAll(CONTROLS)] : []);
  controls.find((control) => nameOf(control) === name)?.focus({ preventScroll: true });
  return element;
}

/**
 * Returns a function that redraws `element` with what `draw` gives, unless `facts` are as they last were.
 * @param {HTMLElement} element
 */
export function redrawer(element) {
  let drawn = "";
  return (/** @type {unknown} */ facts, /** @type {() => unknown} */ draw) => {
    const latest = JSON.stringify([facts]);
    if (latest !== drawn) redraw(element, draw());
    drawn = latest;
    element.hidden = !element.firstChild;
  };
}

/**
 * A `summary`'s click listener, by which its `details` stays as the reader left it.
 * @param {Event} event
 */
export function keepChoice({ currentTarget }) {
  /** @type {HTMLElement} */ (currentTarget).parentElement?.setAttribute("data-chosen", "true");
}

/** @param {HTMLElement} element */
const keyed = (element) => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-key]")]);

/** @param {Element} control */
function nameOf(control) {
  const key = control.closest("[data-key]")?.getAttribute("data-key");
  const label = control.matches("a, button") ? (control.getAttribute("href") ?? control.textContent) : "";
  return `${key} ${control.localName} ${label}`;
}
