// What lies under the pieces: a ruled table, or hexes.

import { svg } from "../../lib/dom.js";
import { isAtSea } from "../reading.js";
import { hexCorners, pointList, STEP } from "./geometry.js";

const METRE = 1000;

export function ground(setup, geometry) {
  const isWet = isAtSea(setup);
  return geometry.isHexes ? hexes(setup.board, isWet, geometry) : table(setup.board, isWet);
}

function table({ width, height }, isWet) {
  const ruled = (gap) => [
    ...multiples(gap, width).map((x) => `M${x} 0v${-height}`),
    ...multiples(gap, height).map((y) => `M0 ${-y}h${width}`),
  ];
  return svg(
    "g.ground",
    svg("rect.water", { class: !isWet && "shade-1", y: -height, width, height }),
    svg("path.ruled", { d: ruled(METRE / 5).join("") }),
    svg("path.ruled.major", { d: ruled(METRE).join("") }),
  );
}

function hexes({ radius }, isWet, { holds, toView }) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  const cells = span.flatMap((q) => span.map((r) => [q, r])).filter(holds);
  const outline = (cell) => `M${pointList(hexCorners(toView(cell), STEP / 50))}z`;
  const shades = [0, 1, 2].map((shade) => {
    const alike = cells.filter(([q, r]) => (q - r + 3 * radius) % 3 === shade);
    return svg("path.hexes", { class: `shade-${shade}`, d: alike.map(outline).join("") });
  });
  return svg("g.ground", { class: isWet && "sea" }, shades);
}

function multiples(gap, limit) {
  return Array.from({ length: Math.ceil(limit / gap) - 1 }, (_, index) => (index + 1) * gap);
}
