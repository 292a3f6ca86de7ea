// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @typedef {{ rank: number, points: number }} Place */

// `change` words the effect of one match, and `gap` how the public table would differ from the full one.
export default inLanguage({
  en: {
    publish: "Publish",
    publishWarning: "Anybody will be able to watch and export it, names included.",
    withdraw: "Make private",
    withdrawWarning: "Only its players, its referees and you will be able to see it.",
    tournamentIsPrivate: (/** @type {string} */ title) =>
      `“${title}” stays private, so it has no public standings to change.`,
    doesNotCount:
      "It counts for nothing, as a slip or another match replaced it, or its round was taken back. The standings don't change.",
    setAside: "Doesn't count",
    willCount: "When it has a result, that will count in the tournament's public standings.",
    willNotCount: "While it is private, its result will be left out of the tournament's public standings.",
    along: (/** @type {number} */ n) =>
      n === 1 ? "1 match is published with it" : `${n} matches are published with it`,
    withdrawn: (/** @type {number} */ n) =>
      n === 1
        ? "This match was made private by itself. It stays private unless you tick it."
        : `These ${n} matches were made private by themselves. Each stays private unless you tick it.`,
    change: {
      none: "No place or points change in the public standings.",
      some: "The public standings change, as they leave out private matches.",
      leader: (/** @type {string} */ was, /** @type {string} */ is) =>
        `The lead passes from ${was} to ${is}.`,
      before: "Now",
      after: "Afterwards",
    },
    gap: {
      none: "The public standings leave out private matches, which makes no difference yet.",
      some: "The public standings leave out private matches, and so will differ from yours.",
      leader: (/** @type {string} */ was, /** @type {string} */ is) =>
        `They will show ${is} in the lead, rather than ${was}.`,
      before: "Yours",
      after: "Public",
    },
    nobody: "nobody",
    place: (/** @type {Place} */ { rank, points }) => `#${rank} · ${points} ${points === 1 ? "pt" : "pts"}`,
  },
  ja: {
    publish: "公開する",
    publishWarning: "名前も含めて、誰でも観戦・書き出しできるようになります。",
    withdraw: "非公開にする",
    withdrawWarning: "この試合のプレイヤーと審判、主催者だけが見られるようになります。",
    tournamentIsPrivate: (/** @type {string} */ title) =>
      `「${title}」は非公開のままなので、公開の順位表はありません。`,
    doesNotCount: "ほかの試合や結果票に差し替え済みか、回戦が取り消されているため、順位表は変わりません。",
    setAside: "集計対象外",
    willCount: "結果が出ると、大会の公開の順位表に反映されます。",
    willNotCount: "非公開の間、この試合の結果は大会の公開の順位表に含まれません。",
    along: (/** @type {number} */ n) => `${n}試合も一緒に公開されます`,
    withdrawn: (/** @type {number} */ n) =>
      `次の${n}試合は、個別に非公開にされています。チェックを入れない限り、非公開のままです。`,
    change: {
      none: "公開の順位表の順位と勝点は変わりません。",
      some: "公開の順位表は非公開の試合を含まないため、次のように変わります。",
      leader: (/** @type {string} */ was, /** @type {string} */ is) => `首位：${was} → ${is}`,
      before: "現在",
      after: "変更後",
    },
    gap: {
      none: "公開の順位表は非公開の試合を含みませんが、いまのところ違いはありません。",
      some: "公開の順位表は非公開の試合を含まないため、実際の順位表と異なります。",
      leader: (/** @type {string} */ was, /** @type {string} */ is) => `首位：実際は${was}、公開では${is}`,
      before: "実際",
      after: "公開",
    },
    nobody: "該当なし",
    place: (/** @type {Place} */ { rank, points }) => `${rank}位・勝点${points}`,
  },
});
