import { inLanguage } from "../../lib/language.js";
import en from "./strings-en.js";
import ja from "./strings-ja.js";

export default inLanguage({ en, ja });
