// A machine from above, head up, with the armour that each part has left.

import { fill, set, svg } from "../lib/dom.js";
import terms from "../lib/terms.js";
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

// Most matches have no other body, so the module that lays one out is loaded on demand.
let layOut = null;

export function armorDiagram(unit) {
  const element = svg("svg.armor", { viewBox: "0 0 70 83", role: "img" });
  if (unit.profile.body) drawBody(element, unit);
  else draw(element, unit, { plates: Object.keys(unit.parts).map((id) => [id, terms.part[id], PLATES[id]]) });
  return element;
}

async function drawBody(element, unit) {
  layOut ??= (await import("./body-layout.js").catch(() => null))?.layOut;
  if (layOut) draw(element, unit, layOut(unit));
}

function draw(element, { parts, profile }, { plates, names, attributes }) {
  const drawn = plates.map(([id, name, shape]) => plate(id, name, shape, parts[id], profile.parts[id]));
  const label = drawn.map((each) => each.firstChild.textContent).join(", ");
  fill(set(element, { ...attributes, "aria-label": label }), drawn, names);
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
