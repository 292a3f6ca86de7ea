// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @typedef {string | ((...words: string[]) => string)} Words */

export default inLanguage(
  /** @type {Record<string, Record<string, Words>>} */ ({
    en: {
      waiting: "Who is keeping each match waiting",
      nobodyAwaited: "No match is waiting for a side.",
      waited: (side, captain, span, since) =>
        `${side}${captain ? ` (${captain})` : ""} for ${span}, since ${since}`,
      left: (span) => `${span} to its deadline`,
      past: (span) => `${span} past its deadline`,
      overdue: "Overdue",
      open: "Open the match",
      back: "Previous",
      onward: "Next",
    },
    ja: {
      waiting: "各試合が待っている相手",
      nobodyAwaited: "応答を待っている試合はありません。",
      waited: (side, captain, span, since) =>
        `${side}${captain ? `（${captain}）` : ""}を${span}待っています（${since}から）`,
      left: (span) => `期限まで${span}`,
      past: (span) => `期限を${span}超過`,
      overdue: "期限切れ",
      open: "試合を開く",
      back: "前へ",
      onward: "次へ",
    },
  }),
);
