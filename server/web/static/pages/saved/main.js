// A replay that was saved as one file, with the match inside it.

import { fill } from "../../lib/dom.js";
import { dateAndTime, language } from "../../lib/language.js";
import { startPage } from "../../lib/page.js";
import { heading } from "../../match/heading.js";
import { supplyArticles } from "../../match/rules.js";
import t from "../../match/strings.js";
import { Timeline } from "../../match/timeline.js";
import { createViewer } from "../../match/viewer.js";
import { summaryTools } from "../../summary/tools.js";

startPage({ wide: true, alone: true }, async (main) => {
  const { frames, wordings, delay_s, portraits } = JSON.parse(document.getElementById("saved").textContent);
  const { texts, articles, summary } = wordings[language];
  const timeline = new Timeline();
  timeline.append(frames.map((frame, index) => ({ ...frame, text: texts[index] })));
  const pictures = Object.entries(portraits).map(([unit, jpeg]) => [unit, `data:image/jpeg;base64,${jpeg}`]);
  timeline.portraits.show(new Map(pictures));
  supplyArticles(articles);
  const viewer = await createViewer(timeline, {
    lacks: whatIsMissing(timeline, delay_s),
    loadTools: async () => summaryTools(async () => summary),
  });
  fill(main, heading(timeline), viewer.element);
});

function whatIsMissing({ head, latest }, delay) {
  const sentences = [t.savedEarly(head, dateAndTime(latest.at)), delay > 0 && t.savedLate(t.span(delay))];
  return sentences.filter(Boolean).join(t.betweenSentences);
}
