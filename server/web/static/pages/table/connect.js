// Opens the outbox, and the match or, while the server can't be reached, the match as this browser last saw it.

import { read, update } from "../../declare/database.js";
import { send } from "../../declare/writing.js";
import { Api } from "../../lib/api.js";
import { connection } from "../../lib/connection.js";
import { askToKeepStorage, thisBrowser } from "../../lib/storage.js";
import { pause } from "../../lib/waiting.js";
import { openMatch } from "../../match/feed.js";
import { Timeline } from "../../match/timeline.js";
import { Outbox } from "./outbox.js";
import { planFor } from "./plan.js";
import { ItemStore } from "./store.js";

const RETRY_MS = 2000;

/** Calls `show(feed)`: perhaps first with a stand-in that `isRemembered`, and then with the real one. */
export async function connect(id, token, show) {
  let isShown = false;
  async function showRemembered() {
    const seen = await read(`seen:${id}`).catch(() => null);
    if (!seen || isShown) return;
    isShown = true;
    show(standIn(id, token, seen));
  }
  connection.until(() => connection.isSlow).then(showRemembered);
  for (;;) {
    try {
      const feed = await openMatch(id, token);
      if (feed.overview.role === "referee") feed.timeline.watch(() => remember(feed));
      isShown = true;
      return show(feed);
    } catch (problem) {
      if (problem.isUncertain) await showRemembered();
      if (!problem.isUncertain || !isShown) throw problem;
      await pause(RETRY_MS);
    }
  }
}

export function openOutbox(feed) {
  askToKeepStorage();
  const outbox = new Outbox(new ItemStore(feed.path, thisBrowser, update), {
    plan: (item) => planFor(item, feed),
    // The outbox does its own retrying, for as long as it takes.
    send: ({ route, body, ...options }) => send(feed, route, body, { ...options, retryDelaysMs: [] }),
  });
  addEventListener("online", () => outbox.refresh());
  addEventListener("storage", ({ key }) => key?.includes(`outbox:${feed.path}`) && outbox.refresh());
  return outbox;
}

/** Without it, a reload needs the server. No entry depends on it. */
function remember({ id, overview, timeline }) {
  const seen = { overview, first: timeline.frame(1), state: timeline.latest };
  update(`seen:${id}`, () => seen).catch(() => {});
}

function standIn(id, token, { overview, first, state }) {
  const timeline = new Timeline();
  timeline.append([{ ...first, patch: [[[], state]] }]);
  const parts = { id, overview, timeline, api: new Api(token), path: `/matches/${id}` };
  return { ...parts, isRemembered: true, status: "offline", watch: (watcher) => watcher(), now: Date.now };
}
