import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    title: "There is no such page",
    advice: "If you followed a link, it may have been cut short when it was copied.",
    home: "See the matches",
  },
  ja: {
    title: "ページが見つかりません",
    advice: "リンクから開いた場合は、コピーの際に途中で切れていないか確かめてください。",
    home: "試合一覧へ",
  },
});
