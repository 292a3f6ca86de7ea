// A unit on the map: its side, facing, level, health and condition, and its name where there is room.

import { svg } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import { healthOf, unitName } from "../reading.js";
import t from "../strings.js";
import { token } from "../token.js";

const LONGEST_LABEL = 14;
const BAR = 20;
const LEVEL_SIGNS = {
  air: "M-9-3l-11-3 3 5 8 4zM9-3l11-3-3 5-8 4z",
  underwater: "M-18-13q3-4 6 0t6 0 6 0 6 0 6 0 6 0",
};

export function marker(unit, number) {
  const [left, full] = healthOf(unit);
  const conditions = Object.keys(unit.conditions).map((condition) => terms.condition[condition]);
  const about = [unitName(unit), unit.out ? t.out : [terms.level[unit.level], `${left}/${full}`, conditions]];
  const sign = !unit.out && LEVEL_SIGNS[unit.level];
  return svg(
    "g.marker",
    { class: [unit.side, unit.level, unit.out && "out"] },
    svg("title", about.flat(2).join(" · ")),
    svg("circle.halo", { r: 17 }),
    sign && svg("path.level", { d: sign }),
    !unit.out && svg("path.facing", { d: "M18.5 0l-6-4.5v9z", transform: `rotate(${-unit.facing})` }),
    token(unit, number),
    !unit.out && left < full && healthBar(left / full),
    !unit.out && conditions.length > 0 && conditionSign(unit),
    svg("text.label", { y: 30 }, label(unit)),
  );
}

/** The ids of the units whose names cover no other name or marker. `size` is a marker's unit, in mm. */
export function roomForNames(units, toView, size) {
  const boxes = units.map((unit) => {
    const [x, y] = toView(unit.at).map((value) => value / size);
    const half = [...label(unit)].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 5.8 : 3), 1);
    return { unit, body: [x - 11, y - 11, x + 11, y + 11], name: [x - half, y + 20, x + half, y + 33] };
  });
  const taken = boxes.map(({ body }) => body);
  const named = new Set();
  for (const { unit, name } of boxes) {
    if (unit.out || taken.some((box) => overlap(box, name))) continue;
    taken.push(name);
    named.add(unit.id);
  }
  return named;
}

function label(unit) {
  const letters = [...unitName(unit)];
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`
    : letters.join("");
}

function healthBar(share) {
  const bar = { x: -BAR / 2, y: 14, height: 3.5 };
  return [svg("rect.lost", { ...bar, width: BAR }), svg("rect.left", { ...bar, width: BAR * share })];
}

function conditionSign({ conditions }) {
  const isHelpful = Object.keys(conditions).every((name) => name === "protected" || name === "resupplying");
  const sign = svg("text", { y: 3.6 }, isHelpful ? "+" : "!");
  const attributes = { class: isHelpful && "helpful", transform: "translate(10 -10)" };
  return svg("g.condition", attributes, svg("circle", { r: 5.5 }), sign);
}

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
