// Keeps a timeline up with a match on the server, through dropped connections and restarts.

import { Api, Problem } from "../lib/api.js";
import { language } from "../lib/language.js";
import { Timeline } from "./timeline.js";

const SILENCE_MS = 40_000;
const RETRY_DELAYS_MS = [250, 1000, 2000, 4000];
const SHUT_OUT = [401, 403, 404];

/** Resolves when the timeline has caught up. Throws a Problem if the match can't be seen. */
export async function openMatch(id, token = null) {
  const feed = new Feed(id, new Api(token));
  await feed.start();
  return feed;
}

/** `overview` is the API's. `status` is "connected", "offline", or "closed" once the caller is shut out. */
class Feed {
  timeline = new Timeline();
  status = "connected";
  overview = null;
  #watchers = new Set();
  #failures = 0;
  #clockAheadMs = 0;

  constructor(id, api) {
    this.id = id;
    this.api = api;
    this.path = `/matches/${id}`;
  }

  /** Calls `watcher()` now, and whenever `status` or `overview` changes. */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher();
  }

  /** The server's time, in milliseconds. */
  now() {
    return Date.now() + this.#clockAheadMs;
  }

  async start() {
    this.overview = await this.api.get(this.path);
    await Promise.race([this.timeline.reached(this.overview.seq), this.#follow()]);
    if (this.status === "closed") throw new Problem(404);
  }

  async #follow() {
    while (this.status !== "closed") {
      try {
        if (this.#failures) await this.#reopen();
        await this.#listen();
      } catch (error) {
        if (SHUT_OUT.includes(error.status)) return this.#report("closed");
      }
      if (this.#failures) this.#report("offline");
      await pause(RETRY_DELAYS_MS[Math.min(this.#failures++, RETRY_DELAYS_MS.length - 1)]);
      await untilSeen();
    }
  }

  async #reopen() {
    this.overview = await this.api.get(this.path);
    if (this.overview.seq < this.timeline.head) location.reload();
  }

  async #listen() {
    const connection = new AbortController();
    const { signal } = connection;
    const hangUp = () => connection.abort();
    // A browser allows one server only six connections, so a tab that nobody sees gives its own up.
    document.addEventListener("visibilitychange", () => document.hidden && hangUp(), { signal });
    addEventListener("offline", hangUp, { signal });
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    try {
      // Asking for the head again shows whether this is still the same history.
      const params = { after: Math.max(this.timeline.head - 1, 0), lang: language };
      const response = await this.api.send("GET", `${this.path}/feed`, { params, signal });
      this.#clockAheadMs = Date.parse(response.headers.get("Date")) - Date.now() || 0;
      for await (const data of messages(response)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        if (data) this.#take(JSON.parse(data));
      }
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
  }

  #take(frames) {
    const { timeline } = this;
    const forked = frames.some(({ seq, hash }) => seq <= timeline.head && timeline.frame(seq).hash !== hash);
    if (forked) return location.reload();
    timeline.append(frames.filter(({ seq }) => seq > timeline.head));
    if (this.#failures) this.#report("connected");
    this.#failures = 0;
  }

  #report(status) {
    this.status = status;
    for (const watcher of this.#watchers) watcher();
  }
}

/** The data of each server-sent event, or "" for a heartbeat. An EventSource couldn't send the token. */
async function* messages(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (unfinished + read.value).split("\n\n");
    unfinished = blocks.pop();
    yield "";
    for (const block of blocks) yield /(?:^|\n)data: ([^\n]*)/.exec(block)?.[1] ?? "";
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function untilSeen() {
  if (!document.hidden) return null;
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
