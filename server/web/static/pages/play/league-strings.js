// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @typedef {(side: string) => string} OfSide */

/** @type {Record<string, OfSide>} */
const enRemedies = {
  claim: () => "Claim the match",
  end_phase: (late) => `End ${late}'s phase`,
  decline: (late) => `Go on without ${late}'s reaction`,
};
/** @type {Record<string, OfSide>} */
const enEffects = {
  claim: (late) => `${late} has missed its deadline, and forfeits the match at once.`,
  end_phase: (late) => `${late} has missed its deadline, and loses what it has not yet done in this phase.`,
  decline: (late) => `${late} has missed its deadline, and loses its chance to react.`,
};
/** @type {Record<string, OfSide>} */
const jaRemedies = {
  claim: () => "勝利を申し立てる",
  end_phase: (late) => `${late}のフェイズを打ち切る`,
  decline: (late) => `${late}の対応を待たずに進める`,
};
/** @type {Record<string, OfSide>} */
const jaEffects = {
  claim: (late) => `${late}は期限を過ぎています。ただちに${late}の没収負けになります。`,
  end_phase: (late) =>
    `${late}は期限を過ぎています。このフェイズでまだ行っていないことは、できなくなります。`,
  decline: (late) => `${late}は期限を過ぎています。今回は対応できなくなります。`,
};

export default inLanguage({
  en: {
    remedies: enRemedies,
    effects: enEffects,
    theyAreLate: "The other side is overdue",
    setAside: "Set aside",
    setAsideAdvice: "There is nothing to play here.",
    notify: "Notify me of my turn",
    notifying: "You will be notified while this tab stays open.",
    cannotNotify:
      "This browser won't show notifications here. The tab's title and icon still signal your turn.",
  },
  ja: {
    remedies: jaRemedies,
    effects: jaEffects,
    theyAreLate: "相手が期限を過ぎています",
    setAside: "集計対象外",
    setAsideAdvice: "この試合を行う必要はありません。",
    notify: "手番を通知する",
    notifying: "このタブを開いている間、通知します。",
    cannotNotify:
      "このブラウザーでは通知を表示できません。手番は、タブのタイトルとアイコンでお知らせします。",
  },
});
