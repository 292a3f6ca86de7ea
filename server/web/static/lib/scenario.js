// @ts-check
// What a scenario is made of. The server writes scenarios.js from the domain.

import scenarios from "../scenarios.js";

/** @typedef {{ scenario?: string }} Named A set-up, or a sheet for one, which may leave its scenario out. */

/** @param {Named} setup */
export const scenarioOf = ({ scenario = "carrier-battle" }) => scenarios[scenario];

/** @param {Named} setup */
export const isOnHexes = (setup) => scenarioOf(setup).board === "hexes";

/** @param {Named} setup */
export const usesRating = (setup) => scenarioOf(setup).combat === "rating";
