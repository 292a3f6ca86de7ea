// The server's faults speak of ids, which no form shows.

import { nameOf } from "../lib/language.js";

const QUOTED_ID = /(?<=[“「])[\w-]+(?=[”」])/g;

/** With names for ids. Of a player's running totals, only the last is kept. */
export function readableFaults(faults, { players, units }) {
  const names = new Map([units, players].flatMap(Object.values).map((one) => [one.id, nameOf(one)]));
  const named = (detail) => detail.replace(QUOTED_ID, (id) => names.get(id) ?? id);
  const totals = faults.filter(({ flaw }) => flaw === "over_the_points");
  const lastTotals = new Map(totals.map((fault) => [fault.details.player, fault]));
  return faults
    .filter((fault) => !totals.includes(fault) || lastTotals.get(fault.details.player) === fault)
    .map((fault) => (fault.flaw === "id_taken" ? fault : { ...fault, detail: named(fault.detail) }));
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
