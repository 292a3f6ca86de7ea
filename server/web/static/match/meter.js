// A bar that shows how much of something is left.

import { h, set } from "../lib/dom.js";

export function meter(amount, label) {
  return setMeter(h("span.meter", { role: "meter", "aria-label": label }), amount);
}

export function setMeter(element, [left, full]) {
  const style = { "--share": Math.min(left / (full || 1), 1) };
  return set(element, { "aria-valuenow": left, "aria-valuemax": Math.max(left, full), style });
}
