// @ts-check

import { inLanguage } from "../lib/language.js";

/** @type {Record<string, string | ((...values: any[]) => string)>} */
const en = {
  disputes: (name, seq) => `${name} disputes event ${seq}`,
  appeals: (name, seq) => `${name} appeals against the ruling at event ${seq}`,
  states: (name) => `Statement by ${name}`,
  rules: (name) => `Ruling by ${name}`,
  appealMark: "Appeal",
  open: "Open",
  takenBack: "Taken back",
  signedWith: (digits) => `signed with the key ${digits}`,
  unsigned: "unsigned",
  fromElsewhere: "Not from the device that is on record as theirs",
  wholeCase: "The whole case",
  decidedBy: (names) => `This appeal is for ${names} to decide.`,

  appeal: "Appeal",
  whyAppeal: "What is wrong with the ruling?",
  aboutAppeals:
    "This becomes part of the record. The ruling stands until the appeal is decided, and that decision is final.",
  sendAppeal: "Send the appeal",
  appealed: "Your appeal is on record.",
  answer: "Answer",
  addStatement: "Add a statement",
  statement: "Your statement",
  aboutStatements: "This becomes part of the record. The referee and the other side can read it.",
  sendStatement: "Send the statement",
  stated: "Your statement is on record.",
  disputesAndRulings: "Disputes and rulings",
  hasDisputed: (name) => `${name} has called the referee. You can answer.`,
  hasStated: (name) => `${name} has made a statement on a dispute.`,
  disputeDecided: (verdict) => `Ruling on the dispute: ${verdict}`,
  appealDecided: (verdict) => `Final ruling on the appeal: ${verdict}`,
  resultAwarded: "A referee has ruled on the result",
  putAway: "Put this away",

  photograph: "Photograph",
  addPhotographs: "Add photographs",
  aboutPhotographs: (most) =>
    `Up to ${most}. Whoever can watch the match can see them. Their location data is removed.`,
  leaveOut: (file) => `Leave out ${file}`,
  tooLarge: (file, most) => `${file} was left out, as it is larger than ${most} MB.`,
  tooMany: (most) => `Only ${most} photographs fit here. You can send more in a statement afterwards.`,
  sending: (file) => `Sending ${file}…`,
  notSent: (file) => `${file} didn't get through, so nothing is on record yet. Press again, or leave it out.`,
  refused: (file, why) => `${file}: ${why}`,
  remove: "Remove the picture",
  removeQuestion: "Remove this picture?",
  removeWarning:
    "It can't be brought back. The record still verifies, and the case says that you removed it. Archives and backups that were made before still hold it.",
  removeForGood: "Remove for good",
};

/** @type {typeof en} */
const ja = {
  disputes: (name, seq) => `${name}がイベント${seq}に異議`,
  appeals: (name, seq) => `${name}がイベント${seq}の裁定に再審を請求`,
  states: (name) => `${name}の陳述`,
  rules: (name) => `${name}の裁定`,
  appealMark: "再審",
  open: "未裁定",
  takenBack: "取り消し済み",
  signedWith: (digits) => `鍵 ${digits} で署名`,
  unsigned: "署名なし",
  fromElsewhere: "本人のものとして記録された端末からではありません",
  wholeCase: "全資料（印刷用）",
  decidedBy: (names) => `この再審を裁定するのは${names}です。`,

  appeal: "再審を請求",
  whyAppeal: "再審を求める理由",
  aboutAppeals: "理由は記録に残ります。再審の結論が出るまで裁定は有効です。再審の結論が最終となります。",
  sendAppeal: "請求を送る",
  appealed: "再審の請求を記録しました。",
  answer: "反論する",
  addStatement: "陳述を追加",
  statement: "あなたの陳述",
  aboutStatements: "陳述は記録に残り、審判と相手も読めます。",
  sendStatement: "陳述を送る",
  stated: "陳述を記録しました。",
  disputesAndRulings: "異議と裁定",
  hasDisputed: (name) => `${name}が審判を呼びました。陳述で反論できます。`,
  hasStated: (name) => `${name}が異議について陳述しました。`,
  disputeDecided: (verdict) => `異議への裁定：${verdict}`,
  appealDecided: (verdict) => `再審の最終裁定：${verdict}`,
  resultAwarded: "審判が勝敗を宣告しました",
  putAway: "この通知を閉じる",

  photograph: "写真",
  addPhotographs: "写真を追加",
  aboutPhotographs: (most) => `${most}枚まで。試合を観戦できる人は誰でも見られます。位置情報は削除されます。`,
  leaveOut: (file) => `${file}を外す`,
  tooLarge: (file, most) => `${file}は${most} MBを超えるため、追加していません。`,
  tooMany: (most) => `一度に添付できる写真は${most}枚までです。残りは、あとから陳述で送れます。`,
  sending: (file) => `${file}を送信しています…`,
  notSent: (file) =>
    `${file}を送れなかったため、まだ記録していません。もう一度押すか、この写真を外してください。`,
  refused: (file, why) => `${file}：${why}`,
  remove: "画像を削除",
  removeQuestion: "この画像を削除しますか？",
  removeWarning:
    "元には戻せません。記録はそのまま検証でき、裁定資料には主催者が削除したと表示されます。作成済みのアーカイブとバックアップには残ります。",
  removeForGood: "完全に削除",
};

export default inLanguage({ en, ja });
