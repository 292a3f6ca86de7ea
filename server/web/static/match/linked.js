// @ts-check
// Where a link to a match opens it.

import { queryValue } from "../lib/address.js";

export const hidesResult = () => queryValue("spoilers") === "off";

/** The event that the address names, or 0 for the latest. What is yet to be watched opens at its start. */
export function linkedSeq() {
  const named = Math.trunc(Number(queryValue("seq")));
  return named > 0 ? named : Number(hidesResult() || queryValue("show") === "highlights");
}
