// A match, live or replayed.

import { fill } from "../../lib/dom.js";
import { idInAddress, startPage } from "../../lib/page.js";
import { tokenFor } from "../../lib/tokens.js";
import { openMatch } from "../../match/feed.js";
import { matchHeading } from "../../match/heading.js";
import { createViewer } from "../../match/viewer.js";
import { exportButton } from "./exports.js";
import { luckButton } from "./luck.js";

startPage({ wide: true }, async (main) => {
  const id = idInAddress();
  const feed = await openMatch(id, tokenFor(id));
  fill(main, matchHeading(feed, luckButton(feed), exportButton(feed)), createViewer(feed.timeline).element);
});
