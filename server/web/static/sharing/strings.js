// @ts-check

import { inLanguage } from "../lib/language.js";

export default inLanguage({
  en: {
    title: "Embed this match",
    opens: "It opens",
    live: "Live",
    atTheEnd: "At the end",
    atThisMoment: "At this moment",
    atTheStart: "At the start, with the result hidden",
    language: "Language",
    readersLanguage: "Each reader's own",
    code: "HTML to paste into your page",
    copy: "Copy the code",
    tryIt: "Try it",
    isPrivate: "This match is private. The embed will show nothing until the organiser makes it public.",
  },
  ja: {
    title: "この試合を埋め込む",
    opens: "開く位置",
    live: "ライブ",
    atTheEnd: "最後の場面",
    atThisMoment: "この場面",
    atTheStart: "最初から（結果を隠す）",
    language: "言語",
    readersLanguage: "閲覧者の言語",
    code: "ページに貼り付けるHTML",
    copy: "コードをコピー",
    tryIt: "表示を確認",
    isPrivate: "この試合は非公開です。主催者が公開するまで、埋め込みには何も表示されません。",
  },
});
