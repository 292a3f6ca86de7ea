// @ts-check

import { inLanguage } from "../lib/language.js";

/** @import { Words } from "../lib/words.js" */

/** @type {Words} */
const en = {
  endedIn: (turn) => `Ended in turn ${turn}`,
  soFar: (turn) => `So far, in turn ${turn}`,
  kills: "Kills",
  hits: "Hits",
  outOf: (hits, shots) => `${hits} of ${shots}`,
  didMost: "Did most",
  luck: "Luck",
  checks: (passed, checks, fair) => `Passed ${passed} of ${checks} checks, against ${fair} expected`,
  unusual: "Unusual",
  very_unusual: "Very unusual",
  moments: "Key moments",
  noMoments: "Nobody has scored or dealt damage yet.",
  howChosen: "How these are chosen",

  isHidden: "The result is hidden, and the match unfolds as you watch.",
  watch: "Watch it",

  previous: "Previous moment",
  next: "Next moment",
  stop: "Stop the highlights",
  toHit: (percent) => `${percent}% to hit`,

  savePicture: "Save as a picture",
  pictureOf: (seq) => `The board and the score at event ${seq}`,
  noPicture: "The picture couldn't be made. Check the connection, and try again.",
  links: {
    moment: "This moment",
    unspoiled: "From the start, with the result hidden",
    highlights: "The highlights",
    summary: "The summary",
  },
  copy: "Copy",
  copyLinkTo: (label) => `Copy the link: ${label}`,
  isPrivate: "This match is private, so these links won't open it for the public.",
};

/** @type {Words} */
const ja = {
  endedIn: (turn) => `第${turn}ターンで終了`,
  soFar: (turn) => `第${turn}ターンの途中経過`,
  kills: "撃墜数",
  hits: "命中",
  outOf: (hits, shots) => `${shots}回中${hits}回`,
  didMost: "殊勲",
  luck: "運",
  checks: (passed, checks, fair) => `判定${checks}回中${passed}回成功（期待値${fair}）`,
  unusual: "珍しい",
  very_unusual: "非常に珍しい",
  moments: "注目の場面",
  noMoments: "まだ戦果はありません。",
  howChosen: "場面の選び方",

  isHidden: "結果は隠してあります。見たところまでが順に表示されます。",
  watch: "観戦する",

  previous: "前の場面",
  next: "次の場面",
  stop: "ハイライトを終了",
  toHit: (percent) => `命中率${percent}%`,

  savePicture: "画像として保存",
  pictureOf: (seq) => `イベント${seq}の盤面とスコア`,
  noPicture: "画像を作成できませんでした。接続を確認して、もう一度お試しください。",
  links: {
    moment: "この場面",
    unspoiled: "結果を隠して最初から",
    highlights: "ハイライト",
    summary: "まとめ",
  },
  copy: "コピー",
  copyLinkTo: (label) => `リンクをコピー：${label}`,
  isPrivate: "この試合は非公開のため、一般の人はこれらのリンクを開けません。",
};

export default inLanguage({ en, ja });
