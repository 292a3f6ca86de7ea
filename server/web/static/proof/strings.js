// @ts-check
// A sentence for each finding, and for each reason why a file can't be read.

import { inLanguage } from "../lib/language.js";
import en from "./strings-en.js";
import ja from "./strings-ja.js";

export default inLanguage({ en, ja });
