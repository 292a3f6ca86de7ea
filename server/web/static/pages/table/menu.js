// A unit's actions, as the table screen offers them.

import { actionsOf, isAction } from "../../declare/actions.js";

/** Moves needn't be entered, so an action may itself tell where the unit has got to. */
export function menuOf(setup, unit) {
  const implied = {
    auto_land: unit.level !== "air" && { level: "air" },
    resupply: unit.deck !== unit.side && { on_deck: unit.side },
  };
  return actionsOf(setup, unit).map((action) => {
    const facts = implied[action.declaration.type];
    return facts ? { ...action, declaration: { ...action.declaration, facts } } : action;
  });
}

export function isOffered(options, blank) {
  return blank.type === "adjudicate" || options.some(({ declaration }) => isAction(declaration, blank));
}
