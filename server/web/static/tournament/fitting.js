// @ts-check
// Makes long names fit where there is only so much room: on a projector, or on paper.

import { h } from "../lib/dom.js";

const SCALES = [0.85, 0.7, 0.6, 0.5, 0.42, 0.35];

/** @param {...unknown} content */
export const fitted = (...content) => h(".fitted", h("span", content));

/**
 * Shrinks the text of each `.fitted` box until it is all inside. The box's size must not depend on its text.
 * @param {HTMLElement} root
 */
export function shrinkToFit(root) {
  let boxes = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".fitted")]);
  for (const box of boxes) box.style.removeProperty("font-size");
  for (const scale of SCALES) {
    boxes = boxes.filter((box) => box.scrollHeight > box.clientHeight + 1);
    for (const box of boxes) box.style.fontSize = `${scale}em`;
  }
}
