// A match, live or replayed.

import { fill } from "../../lib/dom.js";
import { idInAddress, startPage } from "../../lib/page.js";
import { tokenFor } from "../../lib/tokens.js";
import { delayOf, openMatch } from "../../match/feed.js";
import { matchHeading } from "../../match/heading.js";
import t from "../../match/strings.js";
import { createViewer } from "../../match/viewer.js";
import { exportButton } from "./exports.js";
import { luckButton } from "./luck.js";

startPage({ wide: true }, async (main) => {
  const id = idInAddress();
  const feed = await openMatch(id, tokenFor(id));
  const delay = delayOf(feed);
  const viewer = createViewer(feed.timeline, { lacks: delay > 0 && t.seenLate(t.span(delay)) });
  fill(main, matchHeading(feed, luckButton(feed), exportButton(feed)), viewer.element);
});
