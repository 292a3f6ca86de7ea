// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @type {Record<string, string | ((...values: any[]) => string)>} */
const en = {
  caseOn: (seq) => `The case on event ${seq}`,
  noEvent: (seq) => `This match has no event ${seq} that you can see.`,
  asOf: (seq, at) => `As the record stood at event ${seq}, ${at}.`,
  print: "Print",
  save: "Save the record and its pictures",
  verify: "Verify the record",
  toMatch: "Watch the match",
  toRules: "The match's tables",
  hearing: "The hearing",
  evidence: "The evidence",
  proofs: "Proofs",
  whoseWord:
    "The server made the checks on this page. To rely on nobody, save the record and check it yourself against the keys and the receipt below.",
  ruling: (seq) => `The ruling at event ${seq}`,
  keys: "Keys that have signed in this match",
  person: "In the name of",
  key: "Fingerprint and key",
  own: "(on record as theirs)",
  other: "(not on record as theirs)",
  noKeys: "Nothing in this match is signed.",
  receipt: "The server's receipt",
  serverKey: "The server's key:",
  vouches: (seq) => `With this receipt it vouches for the record as far as event ${seq}:`,
  noReceipt: (id) => `The match ${id} was imported, so this server doesn't vouch for it.`,
};

/** @type {typeof en} */
const ja = {
  caseOn: (seq) => `イベント${seq}の全資料`,
  noEvent: (seq) => `この試合に、閲覧できるイベント${seq}はありません。`,
  asOf: (seq, at) => `イベント${seq}（${at}）時点の記録です。`,
  print: "印刷",
  save: "記録と画像を保存",
  verify: "記録を検証",
  toMatch: "試合を見る",
  toRules: "この試合の表",
  hearing: "審理",
  evidence: "証拠",
  proofs: "証明",
  whoseWord:
    "このページの検証はサーバーが行いました。誰にも頼らず確かめるには、記録を保存し、下の鍵と受領証でご自身で検証してください。",
  ruling: (seq) => `イベント${seq}の裁定`,
  keys: "この試合で署名に使われた鍵",
  person: "名義",
  key: "フィンガープリントと鍵",
  own: "（本人の鍵として記録）",
  other: "（本人の鍵としては記録なし）",
  noKeys: "この試合に署名はありません。",
  receipt: "サーバーの受領証",
  serverKey: "サーバーの鍵：",
  vouches: (seq) => `サーバーは次の受領証で、イベント${seq}までの記録を保証しています。`,
  noReceipt: (id) => `試合${id}はインポートされたもので、このサーバーは保証していません。`,
};

export default inLanguage({ en, ja });
