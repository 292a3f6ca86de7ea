// @ts-check
// Where each part goes in the armour diagram of a body other than the stock one.

import { svg } from "../lib/dom.js";
import { partsOn } from "./bodies.js";

const USUAL = { width: 70, height: 83 };
const LIST = { width: 112, plate: 22 };
const [LEAST_CELL, TALLEST_CELL] = [16, 22];

/**
 * `plates` are `[id, name, shape]`, and `attributes` are the diagram's own.
 * @param {any} unit
 */
export function layOut(unit) {
  const { diagram } = unit.profile.body;
  return diagram?.length ? grid(partsOn(unit), diagram) : list(partsOn(unit));
}

/**
 * With no diagram, nothing but its name would tell one part from another.
 * @param {string[][]} parts
 */
function list(parts) {
  const shapes = parts.map((_, row) => box(0, row * LEAST_CELL, LIST.plate, LEAST_CELL));
  return {
    plates: parts.map((part, row) => [...part, shapes[row]]),
    names: parts.map(([, name], row) => svg("text.name", { x: LIST.plate + 2, y: shapes[row][2] }, name)),
    attributes: { "data-listed": "", viewBox: `0 0 ${LIST.width} ${parts.length * LEAST_CELL}` },
  };
}

/**
 * Each part fills a rectangle of the diagram's cells.
 * @param {string[][]} parts
 * @param {string[]} diagram
 */
function grid(parts, diagram) {
  const rows = diagram.map((row) => row.trim().split(/\s+/));
  const across = Math.max(USUAL.width / rows[0].length, LEAST_CELL);
  const down = Math.max(Math.min(USUAL.height / rows.length, TALLEST_CELL), LEAST_CELL);
  const plates = parts.map(([id, name]) => {
    const filled = rows.filter((row) => row.includes(id));
    const [left, top] = [filled[0].indexOf(id), rows.indexOf(filled[0])];
    const columns = filled[0].lastIndexOf(id) - left + 1;
    return [id, name, box(left * across, top * down, columns * across, filled.length * down)];
  });
  return { plates, attributes: { viewBox: `0 0 ${across * rows[0].length} ${down * rows.length}` } };
}

/**
 * An outline with its corners cut, just inside a rectangle, and where its number goes.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function box(x, y, width, height) {
  const [across, down] = [width - 8, height - 8];
  const outline = `M${x + 4} ${y + 1}h${across}l3 3v${down}l-3 3h${-across}l-3-3v${-down}z`;
  return [outline, x + width / 2, y + height / 2 + 4.3];
}
