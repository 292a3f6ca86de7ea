// @ts-check

import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    goesByName:
      "This page goes by name. There are no accounts, so two people with one name share it, and another spelling has its own.",
    whatCounts:
      "Public matches count once they are finished, forfeits included. A match that its tournament has set aside counts for nothing, and nor does one with this name on both sides.",
    totals: { played: "Played", won: "Won", drawn: "Drawn", lost: "Lost", kills: "Kills for–against" },
    brief: { won: "W", drawn: "D", lost: "L" },
    matches: "Matches",
    search: "Search these matches",
    headToHead: "Head to head",
    opponent: "Opponent",
    moreOpponents: (/** @type {number} */ n) => (n === 1 ? "1 more opponent" : `${n} more opponents`),
    byScenario: "By scenario",
    scenario: "Scenario",
    tournaments: "Tournaments",
    slips: "Results from slips",
    round: (/** @type {number} */ n) => `Round ${n} vs `,
    forfeit: "Forfeit",
    aboutSlips:
      "The rounds shown here were handed in on slips, which count in the totals in place of any match.",
    nobody: "Nobody by that name",
    nobodyCalled: (/** @type {string} */ name) =>
      `No public match or tournament has a player or a team called “${name}”. `,
    whoHasAPage: "A page needs the whole name, and stock names such as “Red player 2” have none.",
    searchInstead: "Search the matches",
  },
  ja: {
    goesByName:
      "このページは名前で集計しています。アカウントはないため、同名の人は同じページに、表記の違う名前は別のページになります。",
    whatCounts:
      "集計するのは終了した公開試合で、没収試合も含みます。大会が集計対象外にした試合と、この名前が両軍にある試合は数えません。",
    totals: { played: "試合数", won: "勝ち", drawn: "引き分け", lost: "負け", kills: "撃墜–被撃墜" },
    brief: { won: "勝", drawn: "分", lost: "敗" },
    matches: "試合",
    search: "この中から検索",
    headToHead: "対戦成績",
    opponent: "対戦相手",
    moreOpponents: (/** @type {number} */ n) => `ほか${n}件`,
    byScenario: "シナリオ別",
    scenario: "シナリオ",
    tournaments: "大会",
    slips: "結果票による結果",
    round: (/** @type {number} */ n) => `${n}回戦 対 `,
    forfeit: "没収試合",
    aboutSlips: "ここに示した回戦は結果票による結果で、試合の記録に代わって成績に数えます。",
    nobody: "該当する名前がありません",
    nobodyCalled: (/** @type {string} */ name) =>
      `公開されている試合や大会に、「${name}」というプレイヤーやチームはいません。`,
    whoHasAPage:
      "名前は省略せずに指定してください。「赤軍プレイヤー2」のような既定の名前にページはありません。",
    searchInstead: "試合を検索する",
  },
});
