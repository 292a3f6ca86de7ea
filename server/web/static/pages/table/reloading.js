// Over plain HTTP there is no service worker, so a reload with no server gives the browser's error page.
// Going back, though, is served from the cache. So while it is cut off, the page keeps a step to go back to.

import { addressWith } from "../../lib/address.js";

export function guardAgainstReload({ feed, outbox }, signal) {
  const isCutOff = () => feed.status === "offline" || outbox.obstacle !== null;

  function keepAStep() {
    if (!isCutOff() || history.state?.isSpare) return;
    // Another address, because a failed reload costs the cache its copy of that one.
    history.pushState({ isSpare: true }, "", addressWith("offline", Date.now()));
  }

  // A browser skips a step that a page added with nobody touching it.
  for (const type of ["keydown", "click"]) addEventListener(type, keepAStep, { signal, capture: true });
  addEventListener("beforeunload", (event) => isCutOff() && event.preventDefault(), { signal });
}
