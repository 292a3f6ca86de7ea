import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    draft: "Draft",
    youAre: (name, side) => `You are ${name}, and play for ${side}.`,
    waiting:
      "Your link is good, and the match hasn't started yet. Keep this page open: it takes you there when it does.",
    setup: "Set-up",
    save: "Save",
    saved: "The draft is saved.",
    endLinks: (n) => (n === 1 ? "End 1 join link?" : `End ${n} join links?`),
    endLinksWarning: "These people are no longer in the draft. Their links stop working, even if printed.",
    saveAndEnd: "Save and end them",
    discard: "Discard",
    discardWarning: "The draft is deleted, and its join links stop working.",
    linksLast:
      "These links can be handed out now. They stay good through edits, and once the match has started.",
  },
  ja: {
    draft: "下書き",
    youAre: (name, side) => `あなたは${name}（${side}）です。`,
    waiting:
      "リンクは有効です。試合はまだ始まっていません。このページを開いておくと、開始と同時に切り替わります。",
    setup: "設定",
    save: "保存",
    saved: "下書きを保存しました。",
    endLinks: (n) => `リンク${n}件を無効にします`,
    endLinksWarning: "次の人は下書きから外れます。印刷済みのものも含めて、参加リンクが使えなくなります。",
    saveAndEnd: "保存して無効にする",
    discard: "破棄",
    discardWarning: "下書きを削除します。参加リンクも使えなくなります。",
    linksLast: "リンクは今から配れます。下書きを編集しても、試合が始まっても、そのまま使えます。",
  },
});
