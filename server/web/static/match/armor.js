// A machine from above, head up, with the armour that each part has left.

import { svg } from "../lib/dom.js";
import terms from "../lib/terms.js";
import t from "./strings.js";

// Each part's outline, and where its number goes.
const PLATES = {
  head: ["M29 1h12l6 8v11H23V9z", 35, 15.5],
  torso: ["M23 22h24v34l-4 5H27l-4-5z", 35, 45],
  fore_left: ["M8 17h13v21H1V24z", 11.5, 32.5],
  fore_right: ["M62 17H49v21h20V24z", 58.5, 32.5],
  hind_left: ["M1 44h20v21H6l-5-5z", 11, 58.5],
  hind_right: ["M69 44H49v21h15l5-5z", 59, 58.5],
  tail: ["M26 63h18v11l-9 8-9-8z", 35, 75],
};

export function armorDiagram({ parts, profile }) {
  const plates = Object.entries(parts).map(([name, part]) => plate(name, part, profile.parts[name].armor));
  const label = plates.map((drawn) => drawn.firstChild.textContent).join(", ");
  return svg("svg.armor", { viewBox: "0 0 70 83", role: "img", "aria-label": label }, plates);
}

function plate(name, { armor, wrecked }, full) {
  const [d, x, y] = PLATES[name];
  const wear = wrecked ? "wrecked" : armor >= full ? "whole" : armor > 0 ? "damaged" : "stripped";
  return svg(
    "g",
    { class: wear, "data-part": name },
    svg("title", `${terms.part[name]} ${wrecked ? t.wrecked : `${armor}/${full}`}`),
    svg("path", { d }),
    svg("text", { x, y }, wrecked ? "×" : armor),
  );
}
