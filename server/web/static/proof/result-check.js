// @ts-check
// Has a player's page check the record by itself, whenever the match has a result that it hasn't checked.

import { Problem } from "../lib/api.js";
import { pause } from "../lib/waiting.js";
import { Watched } from "../lib/watched.js";
import { receiptsOf } from "./held.js";
import { canCheck } from "./key-pair.js";
import t from "./result-strings.js";

// The receipt for the entry that ended the match may come just after its events.
const SETTLE_MS = 300;
const RETRY_MS = 10_000;
const WORST_FIRST = ["failed", "warning", "proved", "unproved"];

export class ResultCheck extends Watched {
  /** @type {{ status: string, text: string }[]} */
  told = [];
  #feed;
  #deviceKey;
  #checkedHead = 0;
  #isBusy = false;

  /**
   * @param {any} feed
   * @param {() => Promise<string | null>} deviceKey
   */
  constructor(feed, deviceKey) {
    super();
    this.#feed = feed;
    this.#deviceKey = deviceKey;
    feed.timeline.watch(() => this.#keepUp());
  }

  /** Undefined while there is nothing to say. */
  get status() {
    return WORST_FIRST.find((status) => this.told.some((each) => each.status === status));
  }

  async #keepUp() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const { timeline } = this.#feed;
    while (this.#checkedHead !== timeline.head && this.#feed.status !== "closed") {
      if (timeline.latest.result) await pause(SETTLE_MS);
      const { head, latest } = timeline;
      try {
        this.#say(latest.result ? await this.#check() : []);
        this.#checkedHead = head;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.#say([{ status: "unproved", text: t.notFetched }]);
        await pause(RETRY_MS);
      }
    }
    this.#isBusy = false;
  }

  /** @param {ResultCheck["told"]} told */
  #say(told) {
    this.told = told;
    this.tell();
  }

  async #check() {
    if (!(await canCheck())) return this.#unhashed();
    // Only a finished match needs the checker, so play doesn't wait for it to load.
    const { checkOwnRecord } = await import("./own-check.js").catch(() => {
      throw new Problem(0);
    });
    return checkOwnRecord(this.#feed, await this.#deviceKey());
  }

  /** With no hashing, agreement proves nothing. But a hash that differs from its receipt's is still a fault. */
  #unhashed() {
    const { id, timeline } = this.#feed;
    const receipts = receiptsOf(id);
    const other = receipts.find(({ seq, hash }) => (timeline.frame(seq)?.hash ?? hash) !== hash);
    if (other) return [{ status: "failed", text: t.otherHistory(other.seq) }];
    return receipts.length ? [{ status: "unproved", text: t.unable }] : [];
  }
}
