import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: { fullScreen: "Full screen", timeLeft: "Time left", timePlayed: "Time played" },
  ja: { fullScreen: "全画面表示", timeLeft: "残り時間", timePlayed: "経過時間" },
});
