// @ts-check

import { inLanguage } from "../lib/language.js";

/** @import { Words } from "../lib/words.js" */

/** @type {Words} */
const en = {
  result: "Result",
  outcomes: {
    1: (red) => `${red} won`,
    2: (blue) => `${blue} won`,
    3: () => "Draw",
    7: (red) => `${red} won by forfeit`,
    8: (blue) => `${blue} won by forfeit`,
    9: () => "Both forfeit",
  },
  noResult: "No result",
  figures: {
    redKills: "Red's kills",
    blueKills: "Blue's kills",
    redHp: "Red's carrier HP",
    blueHp: "Blue's carrier HP",
  },
  aboutKills: "Kills are the enemy units that a side put out.",
  aboutHp: "Carrier HP is what its own carrier had left.",
  upTo: (most) => `Give a number from 0 to ${most}.`,
  reason: "Note (optional)",
  contradicts: "The figures point to another result. Check the slip.",
};

/** @type {Words} */
const ja = {
  result: "結果",
  outcomes: {
    1: (red) => `${red}の勝利`,
    2: (blue) => `${blue}の勝利`,
    3: () => "引き分け",
    7: (red) => `${red}の没収勝ち`,
    8: (blue) => `${blue}の没収勝ち`,
    9: () => "両者とも没収負け",
  },
  noResult: "結果なし",
  figures: {
    redKills: "赤軍の撃墜数",
    blueKills: "青軍の撃墜数",
    redHp: "赤軍の空母HP",
    blueHp: "青軍の空母HP",
  },
  aboutKills: "撃墜数は、その陣営が撃墜した敵ユニットの数です。",
  aboutHp: "空母HPは、自軍の空母に残ったHPです。",
  upTo: (most) => `0から${most}までの数を入力してください。`,
  reason: "メモ（任意）",
  contradicts: "勝敗と数値が合いません。結果票を確認してください。",
};

export default inLanguage({ en, ja });
