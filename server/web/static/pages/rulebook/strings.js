import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    title: "Rulebook",
    sources:
      "These are the rules that Flattop applies. They come from two Japanese fan games: the attack rules of a Zoids hex RPG, and “She's My BIG MOM”, a scenario for Maid & Maidens. A step is one hex, or 150 mm. Each clause is marked with its standing.",
    contents: "Contents",
    search: "Search the rules",
    nothingFound: "No rule has all of those words.",
    waivable: "A referee may waive it",
    houseTables: "House tables",
    aboutTables:
      "These are Flattop's own, as the source prints none. A match's set-up may replace any of them.",
    tables: {
      location: "Hit location",
      critical: "Critical",
      head_core: "Core damage: head",
      torso_core: "Core damage: torso",
      leg_core: "Core damage: leg",
      tail_core: "Core damage: tail",
    },
    part: "Part",
    toAim: "To aim there",
    critical: (part) => `${part}, critical`,
    result: "Result",
    numbers: "House numbers (lengths in millimetres)",
    name: "Name",
    value: "Value",
  },
  ja: {
    title: "ルールブック",
    sources:
      "Flattop が適用するルールです。原作は2つの同人ゲーム、ゾイドのヘクスRPGの攻撃ルールと、めいどはんまーのシナリオ「She's My BIG MOM」です。1歩は1ヘクス、または150 mm。各条文には位置づけを示しています。",
    contents: "目次",
    search: "ルールを検索",
    nothingFound: "該当するルールはありません。",
    waivable: "審判が免除可",
    houseTables: "ハウスルールの表",
    aboutTables: "原作には表が載っていないため、Flattop 独自のものです。試合の設定で差し替えられます。",
    tables: {
      location: "命中部位表",
      critical: "クリティカル表",
      head_core: "中枢破損表（頭部）",
      torso_core: "中枢破損表（胴体）",
      leg_core: "中枢破損表（脚）",
      tail_core: "中枢破損表（尾部）",
    },
    part: "部位",
    toAim: "部位狙いの修正",
    critical: (part) => `${part}（クリティカル）`,
    result: "結果",
    numbers: "ハウスルールの数値（長さは mm）",
    name: "名前",
    value: "値",
  },
});
