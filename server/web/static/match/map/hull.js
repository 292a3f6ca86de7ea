// A carrier from above, bow toward +x: its deck, catapult spot, rail and landing entry.

import { svg } from "../../lib/dom.js";
import { carrierName } from "../reading.js";
import t from "../strings.js";
import { hexCorners, pointList, ROW, STEP } from "./geometry.js";

/** `angle` is where the catapult has been aimed in this phase. */
export function hull(house, { side, hp }, angle, isHexes) {
  const [x, y] = [house.hull_length / 2, house.hull_width / 2];
  const [spotX, spotY] = [house.catapult_spot[0], -house.catapult_spot[1]];
  const rail = { x: spotX, y: spotY - house.rail_width / 2, width: x - spotX, height: house.rail_width };
  const arrow = (tipX, tipY, size) => `M${tipX - size} ${tipY - size}l${size} ${size}l${-size} ${size}`;
  const keys = [-0.6, -0.36, -0.12, 0.12, 0.36, 0.6].map((across) => `M${-x + 30} ${across * y}h${x / 7}`);
  const wires = [0.68, 0.6, 0.52].map((along) => `M${-along * x} ${-0.7 * y}v${1.4 * y}`);
  return svg(
    "g.hull",
    { class: [side, hp === 0 && "sunk"] },
    svg("title", carrierName(side)),
    svg("path.bow", { d: `M${x - 10} ${-0.9 * y}L${x + 0.4 * y} 0L${x - 10} ${0.9 * y}z` }),
    isHexes ? hexDeck(x, y) : deck(x, y),
    svg("path.wires", { d: wires.join("") }),
    svg("path.keys", { d: keys.join("") }),
    svg("path.centreline", { d: `M${-0.45 * x} 0H${x - 20}` }),
    svg("rect.island", { x: -0.05 * x, y: 0.62 * y, width: 0.5 * x, height: 0.3 * y, rx: 14 }),
    svg("g.catapult", svg("title", t.catapult), [
      svg("rect.rail", rail),
      svg("path", { d: [0.5, 0.68, 0.86].map((n) => arrow(spotX + rail.width * n, spotY, 24)).join("") }),
      svg("circle", { cx: spotX, cy: spotY, r: house.catapult_radius }),
    ]),
    svg("path.entry", { d: arrow(-x - 14, 0, 44) + arrow(-x - 64, 0, 44) }, svg("title", t.landingEntry)),
    angle !== 0 && svg("path.aim", { d: `M0 0h${x}`, transform: `translate(${x}) rotate(${-angle})` }),
  );
}

/** The deck's edge, as path data. On hexes it goes along one side and round the bow, and the rest mirrors that. */
export function hullOutline(house, isHexes) {
  const [x, y] = [house.hull_length / 2, house.hull_width / 2];
  if (!isHexes) return `M${-x} ${-y}H${x}V${y}H${-x}z`;
  const rows = hexRows(x, y);
  const corners = (centre, ...which) => which.map((index) => hexCorners(centre)[index]);
  const half = [
    ...rows[0].flatMap((centre) => corners(centre, 3, 4)),
    ...rows.flatMap((row) => corners(row.at(-1), 5, 0)),
  ];
  return `M${pointList([...half, ...half.map(([across, down]) => [-across, -down])])}z`;
}

function deck(x, y) {
  return [
    svg("rect.wash", { x: -x - 16, y: -y - 16, width: 2 * x + 32, height: 2 * y + 32, rx: 38 }),
    svg("rect.deck", { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 22 }),
  ];
}

/** The plates hide all of the deck's outline but the outer edge. */
function hexDeck(x, y) {
  const plates = hexRows(x, y).flat();
  const d = plates.map((centre) => `M${pointList(hexCorners(centre))}z`).join("");
  return [svg("path.deck", { d }), svg("path.plates", { d })];
}

/** The hexes' centres that the hull covers, row by row. */
function hexRows(x, y) {
  const span = (reach) => Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  const rows = span(Math.floor(y / Math.round(ROW))).map((row) =>
    span(Math.floor((2 * x) / STEP))
      .filter((column) => (row + column) % 2 === 0)
      .map((column) => [(column * STEP) / 2, row * ROW]),
  );
  return rows.filter((row) => row.length > 0);
}
