// @ts-check

import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    open: "Open this match on Flattop",
    unavailable: "This match is private, or doesn't exist.",
  },
  ja: {
    open: "この試合をFlattopで開く",
    unavailable: "この試合は非公開か、存在しません。",
  },
});
