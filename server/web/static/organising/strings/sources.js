// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @type {(one: string, many: string) => (count?: number) => string} */
const counted = (one, many) => (count) => `${count} ${count === 1 ? one : many}`;
/** @type {(kind: string) => (count?: number) => string} */
const listed = (kind) => (count) => `${kind}${count}件`;

export default inLanguage({
  en: {
    readCatalogue: "Read a catalogue file",
    counts: {
      weapons: counted("weapon", "weapons"),
      abilities: counted("ability", "abilities"),
      models: counted("model", "models"),
    },
    ownEntries: (/** @type {string} */ counts) => `Your own catalogue: ${counts}`,
    clear: "Take them all out",
    cleared: "Your own weapons, abilities and models were taken out.",
    savedSetups: "Saved set-ups",
    saveSetup: "Save this set-up",
    name: "The set-up's name",
    about:
      "All but the title is kept on the server, with your own catalogue, for later matches and tournaments.",
    save: "Save",
    saved: (/** @type {string} */ name) => `Saved as “${name}”.`,
    replace: "Replace it",
    replaceWarning: "A different set-up has this name already.",
    noneSaved: "No set-up has been saved yet.",
    use: "Use",
    startedFrom: (/** @type {string} */ name) => `The form now has the set-up “${name}”.`,
    download: "Download",
    delete: "Delete",
    deleteIt: "Delete it",
    deleteWarning: "Matches and tournaments that were started from it stay as they are.",
  },
  ja: {
    readCatalogue: "カタログファイルを読み込む",
    counts: { weapons: listed("武器"), abilities: listed("能力"), models: listed("機種") },
    ownEntries: (/** @type {string} */ counts) => `独自のカタログ：${counts}`,
    clear: "すべて取り除く",
    cleared: "独自の武器・能力・機種を取り除きました。",
    savedSetups: "保存した設定",
    saveSetup: "この設定を保存",
    name: "設定の名前",
    about: "タイトル以外の内容を、独自のカタログとともにサーバーに保存します。今後の試合や大会で使えます。",
    save: "保存",
    saved: (/** @type {string} */ name) => `「${name}」として保存しました。`,
    replace: "上書きする",
    replaceWarning: "同じ名前で、内容の違う設定がすでにあります。",
    noneSaved: "保存した設定はまだありません。",
    use: "使う",
    startedFrom: (/** @type {string} */ name) => `設定「${name}」をフォームに読み込みました。`,
    download: "ダウンロード",
    delete: "削除",
    deleteIt: "削除する",
    deleteWarning: "この設定から始めた試合や大会は、そのまま残ります。",
  },
});
