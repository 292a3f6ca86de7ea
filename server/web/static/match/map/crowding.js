// Markers are larger than life, so in a crowd they step aside. A pin then shows where each really is.

import { svg } from "../../lib/dom.js";

const GAP = 27;
const PASSES = 12;

/** Where to draw each unit, by id. `size` is a marker's unit, in millimetres. */
export function spreadOut(units, { toView, isFlat }, size) {
  const places = new Map(units.map(({ id, at }) => [id, toView(at)]));
  const crowd = isFlat ? [] : units.filter(({ out }) => !out).map(({ id }) => places.get(id));
  for (let pass = 0; pass < PASSES; pass++) {
    crowd.forEach((one, index) => {
      for (const other of crowd.slice(index + 1)) stepApart(one, other, GAP * size);
    });
  }
  return places;
}

export function pins(units, places, { toView }, size) {
  return units.map(({ id, at, side }) => {
    const [real, drawn] = [toView(at), places.get(id)];
    if (Math.hypot(real[0] - drawn[0], real[1] - drawn[1]) < 4 * size) return null;
    const head = svg("circle", { cx: real[0], cy: real[1], r: 1.75 * size });
    return svg("g.pin", { class: side }, svg("path", { d: `M${real}L${drawn}` }), head);
  });
}

function stepApart(one, other, gap) {
  const offset = [other[0] - one[0] || 1, other[1] - one[1] || 1];
  const distance = Math.hypot(...offset);
  if (distance >= gap) return;
  offset.forEach((length, axis) => {
    const step = (length * (gap - distance)) / distance / 2;
    one[axis] -= step;
    other[axis] += step;
  });
}
