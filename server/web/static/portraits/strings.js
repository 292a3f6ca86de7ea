// @ts-check

import { inLanguage } from "../lib/language.js";

const en = {
  portraits: "Portraits",
  about:
    "A portrait shows on its unit's marker and card, to whoever can watch the match. It isn't part of the record, so you can change it at any time. Its location data is removed.",
  whileWaiting: "While you wait, you can add portraits of your figures.",
  noUnits: "There are no units here yet for you to photograph.",
  add: "Add a photo",
  replace: "Replace",
  remove: "Remove",
  drag: "Drag the photo so that the face is in the circle.",
  photo: "The photo, which the arrow keys move",
  zoom: "Zoom",
  use: "Use this photo",
  unreadable: (/** @type {string} */ file) =>
    `This browser can't read ${file} as a picture. Choose a JPEG or a PNG, or take a screenshot of it.`,
  removeQuestion: (/** @type {string} */ name) => `Remove the portrait of ${name}?`,
  removeWarning: "It is deleted from this server. Replays and archives that were saved before still hold it.",
  removeForGood:
    "No import brings it back, though its player can add another. Replays, archives and backups that were made before still hold it.",
};

/** @type {typeof en} */
const ja = {
  portraits: "ユニット写真",
  about:
    "写真はユニットのコマとカードに表示され、試合を観戦できる人は誰でも見られます。記録には含まれないので、いつでも変更できます。位置情報は削除されます。",
  whileWaiting: "待っている間に、自分のユニットの写真を追加できます。",
  noUnits: "写真を付けられるユニットは、まだありません。",
  add: "写真を追加",
  replace: "差し替え",
  remove: "削除",
  drag: "顔が円に収まるように、写真をドラッグしてください。",
  photo: "写真（矢印キーで動かせます）",
  zoom: "拡大",
  use: "この写真を使う",
  unreadable: (file) =>
    `このブラウザでは${file}を画像として読み込めません。JPEGかPNGを選ぶか、スクリーンショットを撮ってください。`,
  removeQuestion: (name) => `${name}の写真を削除しますか？`,
  removeWarning: "このサーバーから削除されます。保存済みのリプレイやアーカイブには残ります。",
  removeForGood:
    "インポートしても元には戻りません。プレイヤーは別の写真を追加できます。作成済みのリプレイ、アーカイブ、バックアップには残ります。",
};

export default inLanguage({ en, ja });
