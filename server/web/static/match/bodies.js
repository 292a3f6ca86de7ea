// @ts-check
// A machine's body: its parts and their names. With no body, it has the stock one.

/** @import { Body } from "server" */

import { nameOf } from "../lib/language.js";
import terms from "../lib/terms.js";
import { own } from "./reading.js";

/**
 * @param {Body | null | undefined} body
 * @param {string} id
 * @returns {string}
 */
export function partName(body, id) {
  const part = body?.parts.find((each) => each.id === id);
  return part?.name ? nameOf(part) : (own(terms.part, id) ?? id.replaceAll("_", " "));
}

/**
 * `[id, name]` for each part, in the body's order.
 * @param {Body | null | undefined} body
 */
export function partsOf(body) {
  const ids = body?.parts.map(({ id }) => id) ?? Object.keys(terms.part);
  return ids.map((id) => [id, partName(body, id)]);
}

/**
 * The same, for just those parts that a unit has.
 * @param {any} unit
 */
export const partsOn = (unit) =>
  unit ? partsOf(unit.profile.body).filter(([id]) => own(unit.parts, id)) : [];
