import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    luck: "Luck",
    verify: "Verify",
    export: "Export",
    stopsHere: "The match isn't over, so the file will hold only what has been played so far.",
    stopsShort: (span) => `The match isn't over, and the file will leave out the last ${span} of play.`,
    formats: {
      jsonl: "The record itself, which anybody can verify",
      html: "This replay in one file, to open with no connection",
      txt: "The match report, in words",
      xlsx: "A workbook of events, shots, positions and totals",
      csv: "A row for each event",
    },
  },
  ja: {
    luck: "出目の偏り",
    verify: "検証",
    export: "書き出し",
    stopsHere: "試合はまだ終わっていないため、ファイルにはここまでの内容だけが入ります。",
    stopsShort: (span) => `試合はまだ終わっていません。直近${span}の内容はファイルに入りません。`,
    formats: {
      jsonl: "記録そのもの（誰でも検証できます）",
      html: "オフラインで開ける1ファイルのリプレイ",
      txt: "文章の試合レポート",
      xlsx: "イベント・攻撃・位置・集計のExcelブック",
      csv: "1イベント1行の表",
    },
  },
});
