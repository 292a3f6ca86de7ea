// A machine from above, head up, with the armour that each part has left.

import { svg } from "../lib/dom.js";
import { cellsOf, partsOn } from "./bodies.js";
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
const [WIDTH, HEIGHT] = [70, 83];
const [LEAST_CELL, TALLEST_CELL] = [16, 22];

export function armorDiagram(unit) {
  const { parts, profile } = unit;
  const { plates, width, height } = profile.body
    ? layOut(profile.body)
    : { plates: PLATES, width: WIDTH, height: HEIGHT };
  const drawn = partsOn(unit).map(([id, name]) => plate(id, name, plates[id], parts[id], profile.parts[id]));
  const label = drawn.map((each) => each.firstChild.textContent).join(", ");
  return svg("svg.armor", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, drawn);
}

/** Each part fills a rectangle of cells, with its corners cut. */
function layOut(body) {
  const rows = cellsOf(body);
  const across = Math.max(WIDTH / rows[0].length, LEAST_CELL);
  const down = Math.max(Math.min(HEIGHT / rows.length, TALLEST_CELL), LEAST_CELL);
  function outline(id) {
    const [top, bottom] = [
      rows.findIndex((row) => row.includes(id)),
      rows.findLastIndex((row) => row.includes(id)),
    ];
    const [left, right] = [rows[top]?.indexOf(id), rows[top]?.lastIndexOf(id)];
    const [x, y] = [left * across + 1, top * down + 1];
    const [wide, tall] = [(right - left + 1) * across - 2, (bottom - top + 1) * down - 2];
    const d = `M${x + 3} ${y}h${wide - 6}l3 3v${tall - 6}l-3 3h${6 - wide}l-3-3v${6 - tall}z`;
    return [id, [d, x + wide / 2, y + tall / 2 + 4.3]];
  }
  const plates = Object.fromEntries(body.parts.map(({ id }) => outline(id)));
  return { plates, width: across * rows[0].length, height: down * rows.length };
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
