// @ts-check
// What a player's page says of its own check of the record.

import { inLanguage } from "../lib/language.js";

export default inLanguage({
  en: {
    badges: {
      proved: "The record agrees with this device",
      warning: "Some entries weren't made on this device",
      failed: "The record fails this device's check",
      unproved: "The record wasn't checked",
    },
    notFetched: "The record couldn't be fetched. If this stays, reload the page.",
    unable:
      "This browser can't check a record over plain HTTP. The Verify page offers a checker to save, which can.",
    otherHistory: (/** @type {number} */ seq) =>
      `The server now shows another history than the one that it gave you a receipt for, at event ${seq}.`,
    keepProof: "Download your receipts, export the record, and show both to a referee.",
    verify: "Verify the record",
  },
  ja: {
    badges: {
      proved: "記録はこの端末の控えと一致",
      warning: "この端末以外からの入力があります",
      failed: "記録がこの端末の検証に不合格です",
      unproved: "記録は未検証",
    },
    notFetched: "記録を取得できませんでした。この表示が続く場合は、ページを再読み込みしてください。",
    unable:
      "暗号化されていないHTTPでは、ブラウザーは記録を検証できません。検証ページを保存して開けば検証できます。",
    otherHistory: (/** @type {number} */ seq) =>
      `サーバーは、イベント${seq}の受領証を発行したときとは別の履歴を示しています。`,
    keepProof: "受領証をダウンロードし、記録を書き出して、両方を審判に見せてください。",
    verify: "記録を検証する",
  },
});
