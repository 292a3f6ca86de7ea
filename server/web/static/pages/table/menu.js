// @ts-check
// A unit's actions, as the table screen offers them.

/** @import { Facts, Option, Unit } from "server" */

import { actionsOf, isAction } from "../../declare/actions.js";

/**
 * Moves needn't be entered, so an action may itself tell where the unit has got to.
 * @param {any} setup
 * @param {Unit} unit
 */
export function menuOf(setup, unit) {
  /** @type {Record<string, Facts | false>} */
  const implied = {
    auto_land: unit.level !== "air" && { level: "air" },
    resupply: unit.deck !== unit.side && { on_deck: unit.side },
  };
  return actionsOf(setup, unit).map((action) => {
    const facts = implied[action.declaration.type];
    return facts ? { ...action, declaration: { ...action.declaration, facts } } : action;
  });
}

/**
 * @param {Option[]} options
 * @param {{ type: string }} blank
 */
export function isOffered(options, blank) {
  return blank.type === "adjudicate" || options.some(({ declaration }) => isAction(declaration, blank));
}
