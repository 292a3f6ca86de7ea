// Keeps a timeline up with a match on the server, through dropped connections and restarts.

import { Api, Problem } from "../lib/api.js";
import { connection } from "../lib/connection.js";
import { language } from "../lib/language.js";
import { pause } from "../lib/waiting.js";
import { Watched } from "../lib/watched.js";
import { captainsSide } from "./reading.js";
import { Timeline } from "./timeline.js";

const SILENCE_MS = 40_000;
const LAG_MS = 1500;
const RETRY_DELAYS_MS = [250, 1000, 2000, 4000];

/**
 * Resolves when the timeline has caught up. Throws a Problem if the match can't be seen.
 * `meanwhile(feed)` is called once there is an overview, for a page that shows something while it waits.
 * @param {((feed: any) => unknown) | null} [meanwhile]
 */
export async function openMatch(id, token = null, meanwhile = null) {
  const feed = new Feed(id, new Api(token));
  await feed.start(meanwhile);
  return feed;
}

/** How many seconds late this reader sees play. The overview's own figure is 0 while the match has a result. */
export function delayOf({ overview, timeline }) {
  return overview.role === "spectator" ? timeline.setup.spectator_delay_s : 0;
}

/**
 * `overview` is the API's. `status` is "connected", "offline", or "closed" once the caller is shut out, and
 * watchers are told when it changes. It is offline too while any request hangs, however well the stream looks.
 */
class Feed extends Watched {
  timeline = new Timeline();
  overview = null;
  #stream = "connected";
  #hangUp = null;
  #isResting = false;
  #failures = 0;
  clockAheadMs = 0;
  #portraitsTag = "";
  #loadPortraits = null;

  constructor(id, api) {
    super();
    this.id = id;
    this.api = api;
    this.path = `/matches/${id}`;
  }

  get status() {
    return this.#stream === "connected" && connection.isSlow ? "offline" : this.#stream;
  }

  /** Resolves once event `seq`, which is stored, has come, or the stream has been given up for not bringing it. */
  async catchUp(seq) {
    await Promise.race([this.timeline.reached(seq), pause(LAG_MS)]);
    if (this.timeline.head < seq) this.#reconnect();
  }

  /** Watchers are told if the match has been set aside or counts again, or if its clock is in question. */
  async readOverview() {
    const before = this.overview;
    const now = await this.api.get(this.path);
    this.overview = now;
    if (now.match.set_aside !== before.match.set_aside || now.clock_warning || before.clock_warning)
      this.tell();
  }

  /** The match's time, in milliseconds. */
  now() {
    return Date.now() + this.clockAheadMs;
  }

  async start(meanwhile) {
    this.overview = await this.api.get(this.path);
    meanwhile?.(this);
    await Promise.race([this.timeline.reached(this.overview.seq), this.#follow()]);
    if (this.status === "closed") throw new Problem(404);
    connection.watch((news) => (news === "silence" ? this.#reconnect() : this.tell()));
  }

  /** While it rests it holds no connection, and hears no news. */
  rest(isResting) {
    if (isResting === this.#isResting) return;
    this.#isResting = isResting;
    if (isResting) this.#hangUp();
    // The stream tells of portraits after the history, and may not have come to that.
    if (isResting && !this.#loadPortraits) this.#takePortraits(this.#portraitsTag);
    this.tell();
  }

  /** Every joint roll waits for both captains' pages, whether or not anybody is looking at them. */
  get #isNeededUnseen() {
    const { head, latest } = this.timeline;
    const isJoint = head > 0 && this.timeline.setup.dice === "joint";
    return isJoint && !latest.result && Boolean(captainsSide(latest, this.overview.member));
  }

  /** A stream that has died without closing looks just like a quiet one. */
  #reconnect() {
    if (this.#stream !== "connected") return;
    this.#report("offline");
    this.#hangUp();
  }

  async #follow() {
    while (this.status !== "closed") {
      try {
        if (this.#failures) await this.#reopen();
        await this.#listen();
      } catch (error) {
        if (error.shutsOut) return this.#report("closed");
      }
      if (this.#failures) this.#report("offline");
      await pause(RETRY_DELAYS_MS[Math.min(this.#failures++, RETRY_DELAYS_MS.length - 1)]);
      if (!this.#isNeededUnseen) await untilSeen();
      await this.until(() => !this.#isResting);
    }
  }

  async #reopen() {
    await this.readOverview();
    if (this.overview.seq < this.timeline.head) location.reload();
  }

  async #listen() {
    const request = new AbortController();
    const { signal } = request;
    const hangUp = () => request.abort();
    this.#hangUp = hangUp;
    // A browser allows one server only six connections, so a tab that nobody sees gives its own up.
    // One that opened in the background first catches up, so that it has its page and its title.
    const giveWay = () =>
      document.hidden && !this.#isNeededUnseen && this.timeline.head >= this.overview.seq && hangUp();
    document.addEventListener("visibilitychange", giveWay, { signal });
    addEventListener("offline", hangUp, { signal });
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    try {
      // Asking for the head again shows whether this is still the same history.
      const params = {
        after: Math.max(this.timeline.head - 1, 0),
        lang: language,
        portraits: this.#portraitsTag,
      };
      const response = await this.api.send("GET", `${this.path}/feed`, { params, signal });
      this.clockAheadMs = Number(response.headers.get("Flattop-Time") ?? Date.now()) - Date.now();
      for await (const frames of messages(response, (tag) => this.#takePortraits(tag))) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        if (frames.length) this.#take(frames);
        giveWay();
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
    if (this.#stream !== "connected") this.#report("connected");
    this.#failures = 0;
  }

  /** If the script doesn't come, the tag stays as it was, and the next stream tells of them again. */
  async #takePortraits(tag) {
    const module = await import("../portraits/following.js").catch(() => null);
    if (!module) return;
    this.#portraitsTag = tag;
    this.#loadPortraits ??= module.followPortraits(this);
    this.#loadPortraits();
  }

  #report(status) {
    this.#stream = status;
    this.tell();
  }
}

/**
 * The frames of the server-sent events that each read completes, which may be none. A long commit takes several
 * lines of `data`. An EventSource couldn't send the token.
 */
async function* messages(response, onPortraits) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const begun = [];
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const [lines, whole] = [(unfinished + read.value).split("\n"), []];
    unfinished = lines.pop();
    for (const line of lines) {
      if (line.startsWith("data: ")) begun.push(JSON.parse(line.slice("data: ".length)));
      else if (line.startsWith("portraits: ")) onPortraits(line.slice("portraits: ".length));
      else if (!line) whole.push(...begun.splice(0));
    }
    yield whole.flat();
  }
}

function untilSeen() {
  if (!document.hidden) return null;
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
