// A machine from above, head up, with the armour that each part has left.

import { svg } from "../lib/dom.js";
import { partsOn } from "./bodies.js";
import t from "./strings.js";

// The stock body: each part's outline, and where its number goes.
const PLATES = {
  head: ["M29 1h12l6 8v11H23V9z", 35, 15.5],
  torso: ["M23 22h24v34l-4 5H27l-4-5z", 35, 45],
  fore_left: ["M8 17h13v21H1V24z", 11.5, 32.5],
  fore_right: ["M62 17H49v21h20V24z", 58.5, 32.5],
  hind_left: ["M1 44h20v21H6l-5-5z", 11, 58.5],
  hind_right: ["M69 44H49v21h15l5-5z", 59, 58.5],
  tail: ["M26 63h18v11l-9 8-9-8z", 35, 75],
};
const STOCK = { plates: PLATES, width: 70, height: 83 };
const [LEAST_CELL, TALLEST_CELL] = [16, 22];
const LIST = { width: 112, plate: 22 };

export function armorDiagram(unit) {
  const { body } = unit.profile;
  const parts = partsOn(unit);
  const { plates, width, height, names } = body ? (body.diagram?.length ? grid(body) : list(parts)) : STOCK;
  const drawn = parts.map(([id, name]) =>
    plate(id, name, plates[id], unit.parts[id], unit.profile.parts[id]),
  );
  const label = drawn.map((each) => each.firstChild.textContent).join(", ");
  const attributes = { class: names && "listed", viewBox: `0 0 ${width} ${height}`, role: "img" };
  return svg("svg.armor", { ...attributes, "aria-label": label }, drawn, names);
}

/** With no diagram, nothing but its name would tell one part from another. */
function list(parts) {
  const plates = parts.map(([id], row) => [id, box(0, row * LEAST_CELL, LIST.plate, LEAST_CELL)]);
  const names = parts.map(([, name], row) =>
    svg("text.name", { x: LIST.plate + 2, y: plates[row][1][2] }, name),
  );
  return { plates: Object.fromEntries(plates), width: LIST.width, height: parts.length * LEAST_CELL, names };
}

/** Each part fills a rectangle of the diagram's cells. */
function grid(body) {
  const rows = body.diagram.map((row) => row.trim().split(/\s+/));
  const across = Math.max(STOCK.width / rows[0].length, LEAST_CELL);
  const down = Math.max(Math.min(STOCK.height / rows.length, TALLEST_CELL), LEAST_CELL);
  function outline(id) {
    const [top, bottom] = [
      rows.findIndex((row) => row.includes(id)),
      rows.findLastIndex((row) => row.includes(id)),
    ];
    const [left, right] = [rows[top]?.indexOf(id), rows[top]?.lastIndexOf(id)];
    return [id, box(left * across, top * down, (right - left + 1) * across, (bottom - top + 1) * down)];
  }
  const plates = Object.fromEntries(body.parts.map(({ id }) => outline(id)));
  return { plates, width: across * rows[0].length, height: down * rows.length };
}

/** An outline with its corners cut, just inside a rectangle, and where its number goes. */
function box(x, y, width, height) {
  const [across, down] = [width - 8, height - 8];
  const outline = `M${x + 4} ${y + 1}h${across}l3 3v${down}l-3 3h${-across}l-3-3v${-down}z`;
  return [outline, x + width / 2, y + height / 2 + 4.3];
}

function plate(id, name, [d, x, y], { armor, wrecked }, { armor: full }) {
  const wear = wrecked ? "wrecked" : armor >= full ? "whole" : armor > 0 ? "damaged" : "stripped";
  return svg(
    "g",
    { class: wear, "data-part": id },
    svg("title", `${name} ${wrecked ? t.wrecked : `${armor}/${full}`}`),
    svg("path", { d }),
    svg("text", { x, y }, wrecked ? "×" : armor),
  );
}
