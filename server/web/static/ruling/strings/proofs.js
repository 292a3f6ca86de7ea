// @ts-check

import { inLanguage } from "../../lib/language.js";

/** @type {Record<string, any>} */
const en = {
  whoEntered: "Who entered it",
  aspects: {
    chain: "Chain",
    dice: "Dice",
    rules: "Rules",
    authors: "Author",
    signature: "Receipts",
    completeness: "Completeness",
  },
  statuses: {
    verified: (/** @type {string} */ aspect) => `${aspect}: checked`,
    unchecked: (/** @type {string} */ aspect) => `${aspect}: not proved`,
    failed: (/** @type {string} */ aspect) => `${aspect}: FAILED`,
  },
  notes: {
    commit_holds: "Follows the rules",
    dice_match: "Dice match the seed",
    joint_dice_match: "Dice match the shares",
    receipts_hold: "Agrees with your receipts",
    same_device: "Same device",
    other_device: "Another device",
    disputed_from_elsewhere: "Disputed from another device",
    lone_signature: "Nothing to compare",
    entry_unsigned: "Unsigned",
    key_confirmed: "Key confirmed",
    key_unconfirmed: "Key unconfirmed",
    key_replaced: "Key replaced",
    later_link: "Later link",
    second_chance: "Second chance",
    roll_rewound: "Second chance",
    captain_changed: "New captain",
    key_shared: "One device for two",
    geometry_stated: "Distances not checked",
    referees_word: "Referee's word",
  },
  checkAKey: "Check against a person's own key",
  signer: "ID=KEY",
  signerForm: "An id, then =, then 64 hex digits. Put a space between two of them.",
  aboutSigner: "Take it from that person's own device, and never from the host. Empty the field to stop.",
  check: "Check",
};

/** @type {typeof en} */
const ja = {
  whoEntered: "入力したのは誰か",
  aspects: {
    chain: "チェーン",
    dice: "ダイス",
    rules: "ルール",
    authors: "入力者",
    signature: "受領証",
    completeness: "完全性",
  },
  statuses: {
    verified: (/** @type {string} */ aspect) => `${aspect}：検証済み`,
    unchecked: (/** @type {string} */ aspect) => `${aspect}：証明なし`,
    failed: (/** @type {string} */ aspect) => `${aspect}：不一致`,
  },
  notes: {
    commit_holds: "ルールどおり",
    dice_match: "出目はシードと一致",
    joint_dice_match: "出目はシェアと一致",
    receipts_hold: "手元の受領証と一致",
    same_device: "同じ端末",
    other_device: "別の端末",
    disputed_from_elsewhere: "異議は別の端末から",
    lone_signature: "比較対象なし",
    entry_unsigned: "署名なし",
    key_confirmed: "鍵は確認済み",
    key_unconfirmed: "鍵は未確認",
    key_replaced: "鍵の変更あり",
    later_link: "再発行のリンク",
    second_chance: "振り直しの機会",
    roll_rewound: "振り直しの機会",
    captain_changed: "主将の交代",
    key_shared: "端末の共用",
    geometry_stated: "距離は未検証",
    referees_word: "審判の申告",
  },
  checkAKey: "本人の鍵と照合する",
  signer: "ID=鍵",
  signerForm: "ID、=、16進数64桁の順です。複数あるときは空白で区切ってください。",
  aboutSigner: "ホストからではなく、本人の端末から受け取ってください。空欄にすると照合をやめます。",
  check: "照合",
};

export default inLanguage({ en, ja });
