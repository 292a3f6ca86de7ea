// A unit on the map: its side, facing, level, health and condition, and its name where there is room.

import { svg } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import { healthOf, isHelpful, unitName } from "../reading.js";
import t from "../strings.js";
import { likeness } from "../token.js";

const LONGEST_LABEL = 18;
const BAR = 20;
const LEVEL_SIGNS = {
  air: "M-19-5H19l-1.5 2.5h-35zM-16.5-1.5h33L15 1h-30zM-14 2h28l-1.5 2.5h-25z",
  underwater: "M-10-14q2.5-3 5 0t5 0 5 0 5 0",
};

export function marker(unit, number, portrait, levels = terms.level) {
  const [left, full] = healthOf(unit);
  const conditions = Object.keys(unit.conditions).map((condition) => terms.condition[condition]);
  const about = [unitName(unit), unit.out ? t.out : [levels[unit.level], `${left}/${full}`, conditions]];
  const sign = !unit.out && LEVEL_SIGNS[unit.level];
  return svg(
    "g.marker",
    { class: [unit.side, unit.level, unit.out && "out"] },
    svg("title", about.flat(2).join(" · ")),
    svg("circle.halo", { r: 17 }),
    sign && svg("path.level", { d: sign }),
    !unit.out && svg("path.facing", { d: "M18.5 0l-6-4.5v9z", transform: `rotate(${-unit.facing})` }),
    likeness(unit, number, portrait),
    !unit.out && left < full && healthBar(left / full),
    !unit.out && conditions.length > 0 && conditionSign(unit),
    svg("text.label", { y: 29 }, label(unit)),
  );
}

/** The ids of the units whose names cover no other name, marker or note. Those in `shots` have first claim. */
export function roomForNames(units, places, size, shots, noted) {
  const isBusy = ({ id }) => shots.some(({ from, to }) => from.id === id || to.id === id);
  const standing = units.filter(({ out }) => !out).sort((a, b) => isBusy(b) - isBusy(a));
  const boxes = standing.map((unit) => {
    const [x, y] = places.get(unit.id).map((value) => value / size);
    const half = [...label(unit)].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 5.8 : 2.9), 1);
    return { unit, body: [x - 11, y - 17, x + 11, y + 11], name: [x - half, y + 19, x + half, y + 30] };
  });
  const taken = boxes.map(({ body }) => body);
  for (const [x, y] of noted) taken.push([x / size - 16, y / size - 38, x / size + 16, y / size - 21]);
  const named = new Set();
  for (const { unit, name } of boxes) {
    if (taken.some((box) => overlap(box, name))) continue;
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
  const bar = { x: -BAR / 2, y: 13.5, height: 3 };
  return [svg("rect.lost", { ...bar, width: BAR }), svg("rect.left", { ...bar, width: BAR * share })];
}

function conditionSign({ conditions }) {
  const helps = Object.keys(conditions).every(isHelpful);
  const sign = svg("text", { y: 3.6 }, helps ? "+" : "!");
  const attributes = { class: helps && "helpful", transform: "translate(10 -10)" };
  return svg("g.condition", attributes, svg("circle", { r: 5.5 }), sign);
}

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
