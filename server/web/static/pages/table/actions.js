// All that a unit has the gear for, legal now or not, each under a key that stays the same all match.

import { nameOf } from "../../lib/language.js";
import { isAtSea } from "../../match/reading.js";
import t from "./strings.js";

const GEAR_KEYS = "asdfghjklzxcb1234567890,./;[]";

/** Each is `{ key, label, declaration, asks }`: `asks` are the fields that it can't do without. */
export function actionsOf(setup, unit) {
  const action = (key, label, declaration, ...asks) => {
    return { key, label, asks, declaration: { ...declaration, unit: unit.id } };
  };
  const plain = (key, type, ...asks) => action(key, t.types[type], { type }, ...asks);
  const abilities = Object.entries(unit.abilities);
  const gear = [
    ...Object.entries(unit.weapons).map(([weapon, { sheet }]) => [sheet, { type: "attack", weapon }]),
    ...abilities.flatMap(([ability, { sheet }]) => {
      if (sheet.manual) return [[sheet, { type: "adjudicate", label: nameOf(sheet) }]];
      return sheet.strike || sheet.aid ? [[sheet, { type: "use", ability }]] : [];
    }),
  ];
  const atSea = isAtSea(setup);
  const { unarmed } = setup.house;
  return [
    ...gear.map(([sheet, declaration], i) => action(GEAR_KEYS[i], nameOf(sheet), declaration, "target")),
    atSea && plain("m", "fire_missile"),
    atSea &&
      hasTrait(unit, "double_missile") &&
      action("n", t.twoMissiles, { type: "fire_missile", count: 2 }),
    action("u", nameOf(unarmed), { type: "attack", weapon: unarmed.id }, "target"),
    plain("v", "move"),
    atSea && implying(plain("o", "auto_land"), unit.level !== "air" && { level: "air" }),
    atSea && implying(plain("r", "resupply"), unit.deck !== unit.side && { on_deck: unit.side }),
    plain("t", "rally"),
    plain("y", "hand_over", "weapon", "to"),
    plain("p", "purge", "gear"),
    plain("i", "standing_order", "order"),
    plain("q", "adjudicate", "label", "target"),
  ].filter(Boolean);
}

/** Moves needn't be entered, so an action may itself tell where the unit has got to. */
function implying(action, facts) {
  return facts ? { ...action, declaration: { ...action.declaration, facts } } : action;
}

export const hasTrait = (unit, trait) =>
  Object.values(unit.abilities).some(({ sheet }) => sheet.traits?.includes(trait));

/** Whether one of the server's options is this action, with some target or other. */
export function isOffered(options, { facts: _, ...declaration }) {
  const agrees = (offered) =>
    Object.entries({ count: undefined, ...declaration }).every(([name, value]) => offered[name] === value);
  return declaration.type === "adjudicate" || options.some((option) => agrees(option.declaration));
}
