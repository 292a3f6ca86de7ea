import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    export: "Export",
    formats: {
      jsonl: "The record itself, which anybody can verify",
    },
  },
  ja: {
    export: "書き出し",
    formats: {
      jsonl: "記録そのもの（誰でも検証できます）",
    },
  },
});
