// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @import { Words } from "../../lib/words.js" */

/** @type {Words} */
const en = {
  print: "Print",
  round: "Round",
  what: "Paper",
  papers: { pairings: "Pairings by name", slips: "Result slips" },
  notPaired: (round) => `Round ${round} has not been paired.`,
  side: "Side",
  opponent: "Opponent",
  figures: {
    redKills: "Kills by Red",
    blueKills: "Kills by Blue",
    redHp: "Red carrier HP left",
    blueHp: "Blue carrier HP left",
  },
  signature: (side) => `Signed for ${side}`,
};

/** @type {Words} */
const ja = {
  print: "印刷",
  round: "回戦",
  what: "用紙",
  papers: { pairings: "組み合わせ（名前順）", slips: "結果票" },
  notPaired: (round) => `${round}回戦はまだ組まれていません。`,
  side: "陣営",
  opponent: "対戦相手",
  figures: {
    redKills: "赤軍の撃墜数",
    blueKills: "青軍の撃墜数",
    redHp: "赤軍空母の残りHP",
    blueHp: "青軍空母の残りHP",
  },
  signature: (side) => `${side}サイン`,
};

export default inLanguage({ en, ja });
