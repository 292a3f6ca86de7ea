// A replay that was saved as one file, with the match inside it.

import { fill } from "../../lib/dom.js";
import { language } from "../../lib/language.js";
import { startPage } from "../../lib/page.js";
import { heading } from "../../match/heading.js";
import { supplyArticles } from "../../match/rules.js";
import { Timeline } from "../../match/timeline.js";
import { createViewer } from "../../match/viewer.js";

startPage({ wide: true, alone: true }, (main) => {
  const { frames, wordings } = JSON.parse(document.getElementById("saved").textContent);
  const { texts, articles } = wordings[language];
  const timeline = new Timeline();
  timeline.append(frames.map((frame, index) => ({ ...frame, text: texts[index] })));
  supplyArticles(articles);
  fill(main, heading(timeline), createViewer(timeline).element);
});
