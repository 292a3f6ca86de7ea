// Overlays that a page draws on the map, given in board points.

import { svg } from "../../lib/dom.js";
import t from "../strings.js";
import { hexCorners, pointList } from "./geometry.js";
import { hullOutline } from "./hull.js";

/**
 * A shape is one of `{ cells: [point] }` (hexes, or dots on the table), `{ area: [point], holes }`,
 * `{ line: [point] }`, `{ ring: point, mm }` or `{ hull: point, facing }`. Any may have a `tone`.
 */
export function shape(wanted, house, geometry) {
  return svg("g.shape", { class: wanted.tone }, outline(wanted, house, geometry));
}

function outline(wanted, house, { toView, isHexes }) {
  const { cells, area, holes = [], line, ring, mm, hull, facing } = wanted;
  const at = (point, content) => svg("g", { transform: `translate(${toView(point)})` }, content);
  if (cells && isHexes) {
    return svg("path", { d: cells.map((cell) => `M${pointList(hexCorners(toView(cell), 10))}z`).join("") });
  }
  if (cells) return cells.map((point) => at(point, svg("circle.sized.dot", { r: 5 })));
  if (area)
    return svg("path", { d: [area, ...holes].map((loop) => `M${pointList(loop.map(toView))}z`).join("") });
  if (line) return svg("polyline", { points: pointList(line.map(toView)) });
  if (ring) return at(ring, svg("circle", { r: mm }));
  const [x, y] = [house.hull_length / 2, house.hull_width / 2];
  return at(
    hull,
    svg("path", {
      d: `${hullOutline(house, isHexes)}M${x - y} ${-y}L${x} 0L${x - y} ${y}`,
      transform: `rotate(${-facing})`,
    }),
  );
}

/** A few characters at the foot of a marker. It touches the marker, so that in a crowd it is clear whose it is. */
export function tag(place, text) {
  const plate = svg("rect", { x: -14, y: 7, width: 28, height: 12, rx: 3 });
  const content = svg("g.sized", plate, svg("text", { y: 17 }, text));
  return svg("g.tag", { transform: `translate(${place})` }, content);
}

export function minefield({ at, side }, radius, { toView }) {
  const mines = [0, 72, 144, 216, 288].map((angle) =>
    svg("path.mine", {
      d: "M-16 0h32M0-16v32M-11-11l22 22M11-11l-22 22M9 0A9 9 0 0 1-9 0 9 9 0 0 1 9 0",
      transform: `rotate(${angle}) translate(${radius * 0.58})`,
    }),
  );
  const attributes = { class: side, transform: `translate(${toView(at)})` };
  return svg("g.minefield", attributes, svg("title", t.minefield), svg("circle", { r: radius }), mines);
}
