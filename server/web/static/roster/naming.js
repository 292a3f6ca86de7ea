// The server's faults speak of ids, which no form shows.

import { nameOf } from "../lib/language.js";
import { isProvisional } from "./identities.js";
import t from "./strings.js";

const QUOTED_ID = /(?<=[“「])[\w-]+(?=[”」])/g;
const WHAT_A_MODEL_GIVES = /\.(stats|pilot|parts\.torso)$/;

/** As `nameOf`, for a player or a unit that may have yet to be named. */
export function labelOf(thing) {
  return isProvisional(thing) && !thing.name ? t.unnamed : nameOf(thing);
}

/**
 * With names for ids. Of a player's running totals, only the last is kept, and of the numbers that a unit with no
 * model lacks, only the first.
 */
export function readableFaults(faults, { players, units }) {
  const names = new Map([units, players].flatMap(Object.values).map((one) => [one.id, labelOf(one)]));
  const named = (detail) => detail.replace(QUOTED_ID, (id) => names.get(id) ?? id);
  const totals = faults.filter(({ flaw }) => flaw === "over_the_points");
  const lastTotals = new Map(totals.map((fault) => [fault.details.player, fault]));
  return faults
    .filter((fault) => !totals.includes(fault) || lastTotals.get(fault.details.player) === fault)
    .map((fault) => ({ ...fault, field: fault.field.replace(WHAT_A_MODEL_GIVES, ".model") }))
    .filter((fault, index, all) => index === all.findIndex((other) => isSameLack(fault, other)))
    .map((fault) => (fault.flaw === "id_taken" ? fault : { ...fault, detail: named(fault.detail) }));
}

function isSameLack(fault, other) {
  const isLack = ({ flaw, field }) => flaw === "needed_for_opposed" && field.endsWith(".model");
  return fault === other || (isLack(fault) && isLack(other) && fault.field === other.field);
}

/** Awaits `request`, and makes the faults that it fails with readable. `roster` is a set-up, a team or a state. */
export async function withReadableFaults(request, roster) {
  try {
    return await request;
  } catch (problem) {
    problem.faults &&= readableFaults(problem.faults, roster);
    throw problem;
  }
}
