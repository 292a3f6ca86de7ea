// Dice faces.

import { h, svg } from "../lib/dom.js";

const [LOW, MIDDLE, HIGH] = [5.5, 10, 14.5];
const CENTRE = [[MIDDLE, MIDDLE]];
const RISING = [
  [LOW, HIGH],
  [HIGH, LOW],
];
const CORNERS = [...RISING, [LOW, LOW], [HIGH, HIGH]];
const FLANKS = [
  [LOW, MIDDLE],
  [HIGH, MIDDLE],
];
const PIPS = [
  CENTRE,
  RISING,
  [...RISING, ...CENTRE],
  CORNERS,
  [...CORNERS, ...CENTRE],
  [...CORNERS, ...FLANKS],
];

export function die(face) {
  const pips = PIPS[face - 1].map(([x, y]) => `M${x} ${y}h0`).join("");
  return svg(
    "svg.die",
    { viewBox: "0 0 20 20", role: "img", "aria-label": face, class: face === 1 && "ace" },
    svg("rect", { x: 0.5, y: 0.5, width: 19, height: 19, rx: 4 }),
    svg("path", { d: pips }),
  );
}

export function dice(faces) {
  return h("span.dice", faces.map(die));
}
