import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    title: "Open disputes",
    order: "Whoever has waited longest comes first. The list keeps itself up to date.",
    needsLink: "The queue is for referees and the organiser. Open your own link first.",
  },
  ja: {
    title: "未裁定の異議",
    order: "待ち時間の長い順です。一覧は自動で更新されます。",
    needsLink: "この一覧は審判と主催者用です。先にご自分のリンクを開いてください。",
  },
});
