// Opens the match, or while the server can't be reached, the match as this browser last saw it.

import { Api } from "../../lib/api.js";
import { pause } from "../../lib/waiting.js";
import { openMatch } from "../../match/feed.js";
import { Timeline } from "../../match/timeline.js";
import { read, update } from "./shelf.js";

const RETRY_MS = 2000;

/** Calls `show(feed)`: perhaps first with a stand-in that `isRemembered`, and then with the real one. */
export async function connect(id, token, show) {
  let isShown = false;
  for (;;) {
    try {
      const feed = await openMatch(id, token);
      if (feed.overview.role === "referee") feed.timeline.watch(() => remember(feed));
      return show(feed);
    } catch (problem) {
      const seen = problem.isUncertain && (await read(`seen:${id}`));
      if (!seen) throw problem;
      if (!isShown) show(standIn(id, token, seen));
      isShown = true;
      await pause(RETRY_MS);
    }
  }
}

function remember({ id, overview, timeline }) {
  return update(`seen:${id}`, () => ({ overview, first: timeline.frame(1), state: timeline.latest }));
}

function standIn(id, token, { overview, first, state }) {
  const timeline = new Timeline();
  timeline.append([{ ...first, patch: [[[], state]] }]);
  const parts = { id, overview, timeline, api: new Api(token), path: `/matches/${id}` };
  return { ...parts, isRemembered: true, status: "offline", watch: (watcher) => watcher(), now: Date.now };
}
