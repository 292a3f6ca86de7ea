// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @type {Record<string, string | ((said: any) => string)>} */
const en = {
  keys: "Referees' keys",
  aboutKeys:
    "A referee who has changed devices can still raise a dispute from the new one. Its key is then offered here.",
  key: (digits) => `Key ${digits}`,
  otherKeys: (n) => `${n === 1 ? "1 other key has" : `${n} other keys have`} signed in their name`,
  acceptKey: "Accept a new key",
  newKeyOf: (name) => `A new key for ${name}`,
  fingerprint: "Fingerprint",
  choose: "Choose one",
  compare: (name) => `Ask ${name} to read out the digits on their new device, in person or by voice.`,
  onYourWord: (name) =>
    `The record will say that you accepted it, and all that ${name} does afterwards will rest on your word. If another referee can accept it by a ruling, let them.`,
  accept: "Accept the key",
  accepted: (name) =>
    `The new key of ${name} is accepted. They can now close the dispute by which they asked.`,
};

/** @type {typeof en} */
const ja = {
  keys: "審判の鍵",
  aboutKeys: "端末を変えた審判も、新しい端末から異議を申し立てられます。すると、その鍵をここで選べます。",
  key: (digits) => `鍵 ${digits}`,
  otherKeys: (n) => `この名義で署名したほかの鍵が${n}件あります`,
  acceptKey: "新しい鍵を承認",
  newKeyOf: (name) => `${name}の新しい鍵`,
  fingerprint: "フィンガープリント",
  choose: "選んでください",
  compare: (name) => `新しい端末に表示される番号を、対面か通話で${name}に読み上げてもらってください。`,
  onYourWord: (name) =>
    `主催者が承認したことが記録され、以後の${name}の入力は主催者の申告が根拠になります。ほかの審判が裁定で承認できるなら、そちらに任せてください。`,
  accept: "この鍵を承認",
  accepted: (name) => `${name}の新しい鍵を承認しました。申し立てていた異議は、本人が裁定して閉じられます。`,
};

export default inLanguage({ en, ja });
