// @ts-check

import { inLanguage } from "../lib/language.js";

export default inLanguage({
  en: {
    access: "Access",
    privateView: "This is a private view, which may show more than the public sees.",
    showPublic: "Show the public view",
    mayBePrivate: "The public can't see this, but a link that this browser holds may open it.",
    showPrivate: "Show the private view",
    replaced:
      "Your link has been replaced or revoked, so this is the public view. Ask the organiser for a new link.",
  },
  ja: {
    access: "アクセス",
    privateView: "関係者用の表示です。一般には見えない内容を含むことがあります。",
    showPublic: "公開用の表示にする",
    mayBePrivate: "一般には公開されていませんが、このブラウザーにあるリンクで開ける可能性があります。",
    showPrivate: "関係者用の表示にする",
    replaced:
      "リンクが再発行されたか無効になったため、公開用の表示にしています。主催者から新しいリンクを受け取ってください。",
  },
});
