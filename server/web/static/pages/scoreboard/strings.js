import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: { fullScreen: "Full screen" },
  ja: { fullScreen: "全画面表示" },
});
