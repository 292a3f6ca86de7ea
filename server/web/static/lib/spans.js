// @ts-check
// A length of time in words, as exactly as anybody needs it.

import { inLanguage } from "./language.js";

/** @type {{ units: string[], between: string }} */
const t = inLanguage({
  en: { units: [" d", " h", " min", " s"], between: " " },
  ja: { units: ["日", "時間", "分", "秒"], between: "" },
});

/**
 * Its two largest units, such as "2 d 5 h" or "4 min 10 s".
 * @param {number} seconds
 */
export function spanOf(seconds) {
  const whole = Math.floor(Math.abs(seconds));
  const counts = [whole / 86_400, (whole / 3600) % 24, (whole / 60) % 60, whole % 60].map(Math.floor);
  const first = whole ? counts.findIndex(Boolean) : counts.length - 1;
  return counts
    .map((count, index) => `${count}${t.units[index]}`)
    .slice(first, first + 2)
    .join(t.between);
}
