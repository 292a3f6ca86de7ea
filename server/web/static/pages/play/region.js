// Parts of the controls that are drawn again and again, yet keep their focus and their folds.

import { fill, h } from "../../lib/dom.js";

/**
 * An element that holds `draw(watched)`, drawn again when any of `dependsOn()` has changed. The focus stays with
 * the control that has the same `data-key`, or else in the element.
 */
export function region(selector, watched, draw, dependsOn) {
  const element = h(selector, { tabindex: -1 });
  let drawnFor = null;
  watched.watch(() => {
    const now = dependsOn();
    if (drawnFor?.every((value, index) => value === now[index])) return;
    drawnFor = now;
    const focused = element.querySelector(":focus");
    fill(element, draw(watched));
    for (const pressed of element.querySelectorAll("[aria-pressed=true]")) centreInItsRow(pressed);
    if (!focused) return;
    const same = [...element.querySelectorAll("[data-key]")].find(
      (one) => one.dataset.key === focused.dataset.key,
    );
    (same ?? element).focus({ preventScroll: true });
  });
  return element;
}

function centreInItsRow({ parentNode: row, offsetLeft, offsetWidth }) {
  row.scrollLeft = offsetLeft - (row.clientWidth - offsetWidth) / 2;
}

const unfolded = new Set();

/** A fold that stays as the reader left it. */
export function fold(key, summary, ...content) {
  const onclick = ({ currentTarget }) => unfolded[currentTarget.parentNode.open ? "delete" : "add"](key);
  return h(
    "details.fold",
    { open: unfolded.has(key) },
    h("summary", { "data-key": key, onclick }, summary),
    content,
  );
}
