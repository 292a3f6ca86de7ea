// @ts-check

import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    side: "Side",
    opponent: "Opponent",
    previous: "Previous page",
    next: "Next page",
    hold: "Hold this page",
    fullScreen: "Full screen",
  },
  ja: {
    side: "陣営",
    opponent: "対戦相手",
    previous: "前のページ",
    next: "次のページ",
    hold: "このページで止める",
    fullScreen: "全画面",
  },
});
