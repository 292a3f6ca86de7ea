// @ts-check
// Says that a match no longer counts in its tournament, which nothing in its own record does.

/** @import { Overview } from "server" */

import { notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import t from "./strings.js";

const LOOK_AGAIN_MS = 15_000;

/** @param {any} feed */
export function setAsideNotice(feed) {
  const element = h(".shut-out");
  /** @param {Overview} overview */
  const show = ({ match }) => fill(element, match.set_aside && notice("warn", t.setAside));
  show(feed.overview);
  // Only those who could go on playing for nothing need to hear at once.
  if (feed.overview.match.tournament && feed.overview.member)
    setInterval(() => {
      const isInPlay =
        !["offline", "closed"].includes(feed.status) && !feed.timeline.latest.result && !document.hidden;
      if (isInPlay) feed.api.get(feed.path).then(show, () => {});
    }, LOOK_AGAIN_MS);
  return element;
}
