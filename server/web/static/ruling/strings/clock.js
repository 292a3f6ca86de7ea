// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @typedef {(...words: string[]) => string} Words */

const en = {
  /** @type {Record<string, Words>} */
  happened: {
    jumped: (span) => `The server's clock has jumped forward by ${span}.`,
    back: (span) => `The server's clock has jumped back by ${span}.`,
    away: (span) => `By its clock, the server was asleep or stopped for ${span}.`,
    behind: (span) => `The server's clock is ${span} behind this match's record.`,
  },
  meanwhile: {
    jumped:
      "The match keeps its own time, and play can go on. If the computer's clock is now wrong, correct it, and this goes away.",
    away: "That time isn't counted unless a referee says so, and play can go on.",
    behind: "The match's clock, its deadlines and the spectators' delay stand still until this is put right.",
  },
  putRight: "Put the time right",
  question: "What to do",
  ways: {
    keep: "Keep the match's own time",
    pause: "Treat it as a pause",
    count: "Count it as time played",
  },
  /** @type {Words} */
  mend: (span, seq) => `Undo the jump of ${span} before event ${seq}`,
  /** @type {Words} */
  leaveOut: (span, seq) => `Leave out the ${span} before event ${seq}`,
  /** @type {Words} */
  countAgain: (span, seq) => `Count the ${span} before event ${seq} after all`,
  allIsWell:
    "The server has seen nothing wrong with its clock, and the record has no gap of a minute or more.",
  everywhere: "Rule the same at every table that has this warning",
  goingRound: "Ruling at the other tables. Keep this page open.",
  /** @type {Words} */
  ruledAt: (count) => `Other tables put right: ${count}.`,
  /** @type {Words} */
  missed: (tables) => `These tables were not put right, and still have the warning: ${tables}.`,
};

/** @type {typeof en} */
const ja = {
  happened: {
    jumped: (span) => `サーバーの時計が${span}進みました。`,
    back: (span) => `サーバーの時計が${span}戻りました。`,
    away: (span) => `サーバーの時計では、${span}のスリープまたは停止がありました。`,
    behind: (span) => `サーバーの時計が、この試合の記録より${span}遅れています。`,
  },
  meanwhile: {
    jumped:
      "試合は元の時刻のまま続けられます。パソコンの時計が狂ったのであれば、時計を直すとこの表示は消えます。",
    away: "審判が決めるまで、この時間は数えません。試合はそのまま続けられます。",
    behind: "時刻を直すまで、試合の時計、期限、観戦の遅延は止まったままです。",
  },
  putRight: "時刻を直す",
  question: "扱い",
  ways: { keep: "試合の時刻をそのまま使う", pause: "中断として扱う", count: "試合時間に数える" },
  mend: (span, seq) => `イベント${seq}の直前の${span}の飛びを取り消す`,
  leaveOut: (span, seq) => `イベント${seq}の直前の${span}を除外する`,
  countAgain: (span, seq) => `イベント${seq}の直前の${span}をあらためて数える`,
  allIsWell: "サーバーの時計に異常は見つかっておらず、記録に1分以上の空白もありません。",
  everywhere: "同じ警告が出ているすべての卓に、同じ裁定をする",
  goingRound: "ほかの卓の裁定を記録しています。このページを開いたままにしてください。",
  ruledAt: (count) => `ほかの${count}卓の時刻を直しました。`,
  missed: (tables) => `次の卓は直せなかったため、警告が残っています：${tables}`,
};

export default inLanguage({ en, ja });
