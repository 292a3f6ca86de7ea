// Overlays that a page draws on the map, given in board points.

import { svg } from "../../lib/dom.js";
import { hexCorners, pointList } from "./geometry.js";

/**
 * A shape is one of `{ cells: [point] }` (hexes, or dots on the table), `{ area: [point] }`, `{ line: [point] }`,
 * `{ ring: point, mm }`, `{ hull: point, facing }` or `{ label: point, text }`, with any `tone`.
 */
export function shape(wanted, house, geometry) {
  return svg("g.shape", { class: wanted.tone }, outline(wanted, house, geometry));
}

function outline({ cells, area, line, ring, mm, hull, facing, label, text }, house, { toView, isHexes }) {
  const at = (point, content) => svg("g", { transform: `translate(${toView(point)})` }, content);
  if (cells && isHexes) {
    return svg("path", { d: cells.map((cell) => `M${pointList(hexCorners(toView(cell), 10))}z`).join("") });
  }
  if (cells) return cells.map((point) => at(point, svg("circle.sized.dot", { r: 5 })));
  if (area) return svg("polygon", { points: pointList(area.map(toView)) });
  if (line) return svg("polyline", { points: pointList(line.map(toView)) });
  if (ring) return at(ring, svg("circle", { r: mm }));
  if (label) return at(label, svg("text.sized", { y: -22 }, text));
  const [x, y] = [house.hull_length / 2, house.hull_width / 2];
  return at(
    hull,
    svg("path", {
      d: `M${-x} ${-y}H${x}V${y}H${-x}zM${x - y} ${-y}L${x} 0L${x - y} ${y}`,
      transform: `rotate(${-facing})`,
    }),
  );
}

export function minefield({ at, side }, radius, { toView }, title) {
  const mines = [0, 72, 144, 216, 288].map((angle) =>
    svg("path.mine", {
      d: "M-24 0h48M0-24v48M-17-17l34 34M17-17l-34 34M13 0A13 13 0 1 1 13-.1z",
      transform: `rotate(${angle}) translate(${radius * 0.58})`,
    }),
  );
  const attributes = { class: side, transform: `translate(${toView(at)})` };
  return svg("g.minefield", attributes, svg("title", title), svg("circle", { r: radius }), mines);
}
