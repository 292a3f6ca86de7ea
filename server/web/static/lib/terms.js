// The game's own words, such as `terms.level.air`. The server writes glossary.js from its narration.

import glossary from "../glossary.js";
import { language } from "./language.js";

export default glossary[language];
