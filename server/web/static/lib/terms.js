// The game's own words, such as `terms.level.air`, and its scenarios. The server writes glossary.js.

import glossary from "../glossary.js";
import { language } from "./language.js";

export default glossary[language];

/** Its `board`, `combat`, `carriers` and `levels`. A sheet may leave its scenario out. */
export const scenarioOf = ({ scenario = "carrier-battle" }) => glossary.scenarios[scenario];
export const isOnHexes = (setup) => scenarioOf(setup).board === "hexes";
export const hasLevels = (setup) => scenarioOf(setup).levels.length > 1;
export const usesRating = (setup) => scenarioOf(setup).combat === "rating";
