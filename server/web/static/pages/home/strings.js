import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    headline: "Every roll, on the record.",
    pitch:
      "Follow a carrier battle as it is fought, replay it die by die, and open any roll to see the rule behind it.",
    watch: "Watch live",
    replay: "Watch the replay",
    readRules: "Read the rules",
    matches: "Matches",
    search: "Search titles and players",
    live: "Live",
    finished: "Finished",
    delayed: "Delayed",
    private: "Private",
    none: { live: "No match is being played just now.", finished: "No match has finished yet." },
    nothingFound: "No match has all of those words.",
    disputes: (n) => (n === 1 ? "1 dispute" : `${n} disputes`),
  },
  ja: {
    headline: "すべての出目を、記録に。",
    pitch:
      "空母戦をライブで観戦したり、出目をひとつずつ振り返ったりできます。どの判定も、根拠のルールまでたどれます。",
    watch: "ライブで観戦",
    replay: "リプレイを見る",
    readRules: "ルールを読む",
    matches: "試合",
    search: "試合名・プレイヤー名で検索",
    live: "進行中",
    finished: "終了",
    delayed: "遅延配信",
    private: "非公開",
    none: { live: "進行中の試合はありません。", finished: "終了した試合はまだありません。" },
    nothingFound: "該当する試合はありません。",
    disputes: (n) => `異議${n}件`,
  },
});
