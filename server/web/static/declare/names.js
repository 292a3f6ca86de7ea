// What pieces and gear are called.

import { nameOf } from "../lib/language.js";
import { carrierName, own, pieceOf, unitName } from "../match/reading.js";

/** A unit's name, or a carrier's. */
export function pieceName(state, id) {
  const piece = pieceOf(state, id);
  if (!piece) return id;
  return piece.profile ? unitName(piece) : carrierName(piece.side);
}

/** The name of one of a unit's weapons or abilities. */
export function gearName(setup, unit, id) {
  return nameOf((own(unit.weapons, id) ?? own(unit.abilities, id))?.sheet ?? setup.house.unarmed);
}
