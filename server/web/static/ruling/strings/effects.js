// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @typedef {(n: number) => string} Counted */

/** @type {Counted} */
const entries = (n) => (n === 1 ? "1 entry" : `${n} entries`);

/** @type {Record<string, string | Counted>} */
const en = {
  title: "What this ruling would change",
  refused: "The rules would refuse it. ",
  noPreview: "There is no preview yet. ",
  movedOn: "The match has moved on, and this has changed with it.",
  checkFirst: "Nothing is recorded yet. Check what the ruling would change, and then press again.",
  overtaken: "Nothing is recorded, as the match moved on just then. Check it, and then press again.",
  recorded: "The ruling is in the record.",
  noLongerFit: (n) => `${entries(n)} would no longer fit, and would be dropped:`,
  voidedRulings: (n) => `${n === 1 ? "1 ruling" : `${n} rulings`} would be voided:`,
  voidedEntries: (n) => `${entries(n)} would be voided:`,
  enteredEntries: (n) => `${entries(n)} would be entered, or would come back:`,
  enteredAgain: (n) => `${entries(n)} after it would be kept, with the same dice.`,
  rosterKept: (n) => `${n === 1 ? "1 change" : `${n} changes`} to the players and units would be kept.`,
  waitingVoided: "A declaration is waiting for its roll. This voids it, and gives its side a second chance.",
  newDice: "The dice's seed has been revealed, so both sides must say again that they are ready.",
};

/** @type {typeof en} */
const ja = {
  title: "この裁定で変わること",
  refused: "ルール上、受け付けられません。",
  noPreview: "プレビューをまだ取得できていません。",
  movedOn: "試合が進んだため、内容が変わりました。",
  checkFirst: "まだ記録していません。この裁定で変わることを確認してから、もう一度押してください。",
  overtaken: "直前に試合が進んだため、記録していません。内容を確認してから、もう一度押してください。",
  recorded: "裁定を記録しました。",
  noLongerFit: (n) => `次の入力${n}件はルールに合わなくなるため、取り消されます。`,
  voidedRulings: (n) => `無効になる裁定（${n}件）`,
  voidedEntries: (n) => `無効になる入力（${n}件）`,
  enteredEntries: (n) => `追加される、または復活する入力（${n}件）`,
  enteredAgain: (n) => `以降の入力${n}件は、同じ出目のまま引き継がれます。`,
  rosterKept: (n) => `プレイヤーとユニットの変更${n}件は引き継がれます。`,
  waitingVoided:
    "ロールを待っている宣言があります。この裁定でその宣言は無効になり、やり直しの機会が生じます。",
  newDice: "ダイスのシードは公開済みのため、両軍がもう一度「準備完了」にする必要があります。",
};

export default inLanguage({ en, ja });
