import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    noReferee: "You can read the evidence. To rule, open this match's referee link.",
    organiser:
      "The organiser can read the evidence, but only a referee rules. Their link is under Join links.",
    unstarted: "Play starts when both sides are ready. They say so from their links, or you do under Play.",
    queue: "Disputes in all your matches",
    rule: "Rule",
    rulings: "Rulings",
    luck: "Luck",
    links: "Join links",
  },
  ja: {
    noReferee: "証拠は閲覧できます。裁定するには、この試合の審判用リンクを開いてください。",
    organiser:
      "主催者は証拠を閲覧できますが、裁定できるのは審判だけです。審判用リンクは「参加リンク」にあります。",
    unstarted: "両軍の準備が整うと始まります。各自のリンクからか、審判が「プレイ」で準備完了にします。",
    queue: "担当する全試合の異議",
    rule: "裁定する",
    rulings: "裁定の履歴",
    luck: "出目の偏り",
    links: "参加リンク",
  },
});
