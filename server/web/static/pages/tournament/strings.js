import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    waitingFor: (name) => `Waiting for ${name}`,
    nothingWaiting: "No match is waiting. The next one appears here as soon as it is paired.",
    play: "Play",
    referee: "Referee",
    yourMove: "Your move",
    queue: (n) => `Open disputes: ${n}`,
  },
  ja: {
    waitingFor: (name) => `${name}の試合`,
    nothingWaiting: "いま行う試合はありません。次の組み合わせが決まると、ここに表示されます。",
    play: "プレイ",
    referee: "審判",
    yourMove: "あなたの番",
    queue: (n) => `未裁定の異議：${n}件`,
  },
});
