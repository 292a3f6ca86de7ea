import { inLanguage } from "../lib/language.js";

export default inLanguage({
  en: {
    blank: "Fill this in.",
    unseen: "This has only spaces or invisible characters. Type something, or clear it.",
    leave: "Discard what you typed?",
    leaveWarning: "It hasn't been saved. Cancel to go on with it.",
    discard: "Discard",
    facing: "Facing (degrees)",
    line: (n) => `Line ${n}:`,
    badFile: "The file can't be used, and nothing was changed.",
    faults: (n) => (n === 1 ? "One thing needs mending." : `${n} things need mending.`),
  },
  ja: {
    blank: "入力してください。",
    unseen: "空白や見えない文字しかありません。入力するか、空欄にしてください。",
    leave: "入力内容を破棄しますか？",
    leaveWarning: "まだ保存されていません。入力を続けるには、キャンセルしてください。",
    discard: "破棄",
    facing: "向き（度）",
    line: (n) => `${n}行目：`,
    badFile: "このファイルは使えません。何も変更していません。",
    faults: (n) => `修正が必要な点が${n}件あります。`,
  },
});
