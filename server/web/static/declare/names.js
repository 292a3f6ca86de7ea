// What pieces and gear are called.

import { nameOf } from "../lib/language.js";
import terms from "../lib/terms.js";
import { own, pieceOf, unitName } from "../match/reading.js";
import t from "./strings.js";

/** A unit's name, or a carrier's. */
export function pieceName(state, id) {
  const piece = pieceOf(state, id);
  if (!piece) return id;
  return piece.profile ? unitName(piece) : t.carrierOf(terms.side[piece.side]);
}

/** The sheet of one of a unit's weapons or abilities. */
export function gearOf(setup, unit, id) {
  return (own(unit.weapons, id) ?? own(unit.abilities, id))?.sheet ?? setup.house.unarmed;
}

export const gearName = (setup, unit, id) => nameOf(gearOf(setup, unit, id));
