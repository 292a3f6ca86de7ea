import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    luck: "Luck",
    export: "Export",
    formats: {
      jsonl: "The record itself, which anybody can verify",
      html: "This replay in one file, to open with no connection",
      txt: "The match report, in words",
      xlsx: "A workbook of events, rolls and totals",
      csv: "A row for each event",
    },
  },
  ja: {
    luck: "出目の偏り",
    export: "書き出し",
    formats: {
      jsonl: "記録そのもの（誰でも検証できます）",
      html: "オフラインで開ける1ファイルのリプレイ",
      txt: "文章の試合レポート",
      xlsx: "イベント・ダイス・集計のExcelブック",
      csv: "1イベント1行の表",
    },
  },
});
