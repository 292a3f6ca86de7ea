// A unit's token: its side's shape with its number. The map, the cards and the tape board share it.

import { svg } from "../lib/dom.js";

/** About ten units in radius, centred on the origin. */
export function token({ side, out }, number) {
  const body =
    side === "red"
      ? svg("rect.body", { x: -8.6, y: -8.6, width: 17.2, height: 17.2, rx: 2.5, transform: "rotate(45)" })
      : svg("circle.body", { r: 10 });
  const face = out ? svg("path.cross", { d: "M-4-4l8 8M4-4l-8 8" }) : svg("text.number", { y: 4.6 }, number);
  return svg("g.token", { class: [side, out && "out"] }, body, face);
}

/** A unit with a portrait is its face in a ring of its side's colour, with its token as a badge. */
export function likeness(unit, number, portrait) {
  if (!portrait) return token(unit, number);
  const face = svg("image", { href: portrait, x: -11, y: -11, width: 22, height: 22 });
  const badge = svg("g", { transform: "translate(-8 -8) scale(.5)" }, token(unit, number));
  return svg(
    "g.portrait",
    { class: [unit.side, unit.out && "out"] },
    svg("circle", { r: 12.3 }),
    face,
    badge,
  );
}

export function tokenIcon(unit, number, portrait) {
  const attributes = { viewBox: "-13 -13 26 26", "aria-hidden": true, class: portrait && "large" };
  return svg("svg.token-icon", attributes, likeness(unit, number, portrait));
}
