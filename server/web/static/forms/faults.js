// Puts each of a set-up's faults beside the field that it is about.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

// No form has fields for these, so they are mended in the set-up file, under the same keys.
const ONLY_IN_FILES = /^(setup\.)?(house|tables|catalogue|carriers)\b/;

/** Replaces the faults shown within `root`. Returns a list of them all, in which each leads to its field. */
export function showFaults(root, faults) {
  for (const old of root.querySelectorAll(".fault")) old.remove();
  for (const control of root.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  const places = new Map([...root.querySelectorAll("[data-field]")].map((one) => [one.dataset.field, one]));
  const items = faults.map(({ field, detail }) => {
    const place = nearestPlace(places, field);
    if (!place) return h("li", ONLY_IN_FILES.test(field) && [h("code", field), " "], detail);
    mark(place, detail);
    return h("li", h("button.lead", { type: "button", onclick: () => goTo(place) }, detail));
  });
  return h("ul.faults", items);
}

export function openAround(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
}

/** `units[2].weapons[0]` is shown at itself, or else at `units[2].weapons`, `units[2]` or `units`. */
function nearestPlace(places, field) {
  const outer = field.replace(/(\.[^.[]*|\[\d+\])$/, "");
  return places.get(field) ?? (outer === field ? null : nearestPlace(places, outer));
}

function mark(place, detail) {
  place.append(h("span.fault", icon("alert"), detail));
  place.querySelector(":scope > :is(input, select)")?.setAttribute("aria-invalid", "true");
  openAround(place);
}

function goTo(place) {
  openAround(place);
  place.scrollIntoView({ block: "center" });
  place.querySelector("input, select, button")?.focus({ preventScroll: true });
}
