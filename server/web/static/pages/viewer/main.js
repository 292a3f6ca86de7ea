// A match, live or replayed.

import { startPublicPage } from "../../joining/public.js";
import { Problem } from "../../lib/api.js";
import { fill } from "../../lib/dom.js";
import { idInAddress } from "../../lib/page.js";
import { delayOf, openMatch } from "../../match/feed.js";
import { matchHeading } from "../../match/heading.js";
import { linkedSeq } from "../../match/linked.js";
import { boardMeanwhile } from "../../match/meanwhile.js";
import t from "../../match/strings.js";
import { createViewer } from "../../match/viewer.js";
import { exportButton } from "./exports.js";
import { luckButton } from "./luck.js";
import { verifyLink } from "./verifying.js";

const id = idInAddress();

startPublicPage(id, { wide: true }, async (main, token) => {
  const heading = token ? await loadMemberHeading() : matchHeading;
  const feed = await openMatch(id, token, boardMeanwhile(main, linkedSeq()));
  const delay = delayOf(feed);
  const viewer = await createViewer(feed.timeline, {
    lacks: delay > 0 && t.seenLate(t.span(delay)),
    linksNames: !feed.overview.match.private,
    loadTools: async () => (await import("./tools.js").catch(unreachable)).toolsFor(feed),
  });
  fill(main, heading(feed, [verifyLink(feed), luckButton(feed), exportButton(feed)]), viewer.element);
});

async function loadMemberHeading() {
  return (await import("../../declare/heading.js").catch(unreachable)).memberHeading;
}

function unreachable() {
  throw new Problem(0);
}
