import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    system: "System",
    aboutSystems: "Swiss takes late entries. A round robin takes none once round 1 is paired.",
    rounds: "Rounds",
    aboutRounds: "Left empty, a round robin runs in full, and Swiss runs until you close it.",
    everyMatch: "Every match",
    create: "Create the tournament",
  },
  ja: {
    system: "方式",
    aboutSystems: "スイス式は途中参加できます。総当たりは、1回戦を組むと登録を締め切ります。",
    rounds: "回戦数",
    aboutRounds: "空欄なら、総当たりは最後まで、スイス式は締め切るまで続きます。",
    everyMatch: "全試合の設定",
    create: "大会を作成",
  },
});
