// @ts-check
// What a piece can be told to do, and what that is called, for every set of controls. The server says what is legal.

/** @import { Unit } from "server" */

import { nameOf } from "../lib/language.js";
import { isAtSea } from "../match/reading.js";
import { gearName } from "./names.js";
import t from "./strings.js";

const GEAR_KEYS = "asdfghjklzxcb1234567890,./;[]";

/**
 * @typedef {{ type: string } & Record<string, any>} Blank A declaration with its details left out.
 * @typedef {object} Action
 * @property {string} key What chooses it at the table screen. It stays the same all match.
 * @property {string} label
 * @property {Blank} declaration
 * @property {string[]} asks The fields that it can't do without.
 * @property {any} [strike] The sheet of the weapon or ability that it strikes with.
 * @property {boolean} [aids] Whether its target is a friend.
 * @property {boolean} [isPurged] Whether the unit has thrown its gear off.
 */

/**
 * All that a unit has the gear for, legal now or not.
 * @param {any} setup
 * @param {Unit} unit
 * @returns {Action[]}
 */
export function actionsOf(setup, unit) {
  /** @type {(key: string, blank: Blank, ...asks: string[]) => Action} */
  const action = (key, blank, ...asks) => {
    return { key, asks, label: actionName(setup, unit, blank), declaration: { ...blank, unit: unit.id } };
  };
  const { unarmed } = setup.house;
  const missiles = [action("m", { type: "fire_missile" })];
  if (hasTrait(unit, "double_missile")) missiles.push(action("n", { type: "fire_missile", count: 2 }));
  /** @param {Action[]} actions */
  const atSea = (...actions) => (isAtSea(setup) ? actions : []);
  return [
    ...gearOf(unit).map(({ blank, ...gear }, index) => ({
      ...action(GEAR_KEYS[index], blank, "target"),
      ...gear,
    })),
    ...atSea(...missiles),
    { ...action("u", { type: "attack", weapon: unarmed.id }, "target"), strike: unarmed },
    action("v", { type: "move" }),
    ...atSea(action("o", { type: "auto_land" }), action("r", { type: "resupply" })),
    action("t", { type: "rally" }),
    action("y", { type: "hand_over" }, "weapon", "to"),
    action("p", { type: "purge" }, "gear"),
    action("i", { type: "standing_order" }, "order"),
    action("q", { type: "adjudicate" }, "label", "target"),
  ];
}

/**
 * What a side's carrier can do, if there is one.
 * @param {any} setup
 * @returns {Action[]}
 */
export function carrierActions(setup) {
  /** @type {(key: string, type: string, ...asks: string[]) => Action} */
  const action = (key, type, ...asks) => ({ key, asks, label: typeName(type), declaration: { type } });
  return isAtSea(setup) ? [action("s", "sail"), action("t", "aim_catapult", "angle")] : [];
}

/** @param {Unit} unit */
function gearOf({ weapons = {}, abilities = {} }) {
  const fired = Object.entries(weapons).map(([weapon, { sheet, purged }]) => {
    return { blank: { type: "attack", weapon }, strike: sheet, isPurged: purged };
  });
  const used = Object.entries(abilities).flatMap(([ability, { sheet, purged }]) => {
    const { manual, strike, aid } = sheet;
    const blank = manual ? { type: "adjudicate", label: nameOf(sheet) } : { type: "use", ability };
    return manual || strike || aid
      ? [{ blank, strike, aids: !strike && Boolean(aid), isPurged: purged }]
      : [];
  });
  return [...fired, ...used];
}

/**
 * @param {any} setup
 * @param {Unit | undefined} unit
 * @param {Blank} declaration
 * @returns {string}
 */
export function actionName(setup, unit, { type, weapon, ability, label, count }) {
  if (type === "attack" || type === "use")
    return unit ? gearName(setup, unit, weapon ?? ability) : (weapon ?? ability);
  return label ?? (count === 2 ? t.bothMissiles : typeName(type));
}

/** @param {string} type */
export const typeName = (type) => t.types[type];

/**
 * Whether one of the server's options is this action, with some details or other.
 * @param {Blank} offered
 * @param {Blank} blank
 */
export function isAction(offered, { facts: _, ...blank }) {
  return Object.entries({ count: undefined, ...blank }).every(([name, value]) => offered[name] === value);
}

/**
 * @param {Unit} unit
 * @param {string} trait
 */
export function hasTrait({ abilities = {} }, trait) {
  return Object.values(abilities).some(({ sheet }) => sheet.traits?.some((each) => each === trait));
}
