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
    people: "Players and teams",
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
    people: "プレイヤー・チーム",
  },
});
