import { inLanguage } from "../lib/language.js";

export default inLanguage({
  en: {
    more: "Show more",
    blank: "Fill this in.",
    facing: "Facing (degrees)",
    line: (n) => `Line ${n}:`,
    badFile: "The file can't be used, and nothing was changed.",
    faults: (n) => (n === 1 ? "One thing needs mending." : `${n} things need mending.`),
  },
  ja: {
    more: "さらに表示",
    blank: "入力してください。",
    facing: "向き（度）",
    line: (n) => `${n}行目：`,
    badFile: "このファイルは使えません。何も変更していません。",
    faults: (n) => `修正が必要な点が${n}件あります。`,
  },
});
