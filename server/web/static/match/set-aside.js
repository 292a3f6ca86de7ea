// @ts-check
// Says that a match no longer counts in its tournament, which nothing in its own record does.

import { notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import t from "./strings.js";

const LOOK_AGAIN_MS = 15_000;

/** @param {any} feed */
export function setAsideNotice(feed) {
  const element = h(".shut-out");
  feed.watch(() => {
    const isDue = Boolean(feed.overview.match.set_aside);
    if (isDue !== element.hasChildNodes()) fill(element, isDue && notice("warn", t.setAside));
  });
  // Only those who could go on playing for nothing need to hear at once.
  if (feed.overview.match.tournament && feed.overview.member)
    setInterval(() => {
      const isInPlay =
        !["offline", "closed"].includes(feed.status) && !feed.timeline.latest.result && !document.hidden;
      if (isInPlay) feed.readOverview().catch(() => {});
    }, LOOK_AGAIN_MS);
  return element;
}
