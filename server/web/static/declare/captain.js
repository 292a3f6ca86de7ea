// @ts-check
// A captain's part in joint dice, which any of their pages plays by itself for as long as it is open.

/** @import { Receipt } from "server" */

import { objection } from "../forms/actions.js";
import { Problem } from "../lib/api.js";
import { Watched } from "../lib/watched.js";
import { captainsSide } from "../match/reading.js";
import { BrokenChain, chainOf } from "./chain.js";
import { update } from "./database.js";
import { deviceKey } from "./device.js";
import t from "./device-strings.js";
import { keepReceipt } from "./receipts.js";
import { FalseReceipt, Shares } from "./shares.js";
import { send } from "./writing.js";

const RETRY_MS = 1500;

/** @type {WeakMap<object, Captain>} */
const captains = new WeakMap();

/**
 * For a member of a match on joint dice. A ruling may make any player a captain.
 * @param {any} feed
 */
export function captainOf(feed) {
  const captain = captains.get(feed) ?? new Captain(feed);
  captains.set(feed, captain);
  return captain;
}

class Captain extends Watched {
  /** @type {{ proof?: Receipt[], isLost?: boolean, failure?: string }} Why no share can be given, if none can. */
  trouble = {};
  #isWorking = false;
  #isDue = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {string | undefined} The last wait that this page has answered. */
  #answered;
  /** @type {string | undefined} */
  #serverKey;
  #feed;
  #shares;

  /** @param {any} feed */
  constructor(feed) {
    super();
    const { id, api, path, overview, timeline } = feed;
    this.#feed = feed;
    this.#shares = new Shares({
      match: id,
      chain: chainOf(feed),
      update: (change) => update(`shares:${id}:${overview.member}`, change),
      receipt: () => api.get(`${path}/receipt`),
      serverKey: async () => (this.#serverKey ??= (await api.get("/key")).key),
    });
    timeline.watch((/** @type {{ grew: boolean }} */ { grew }) => grew && this.#work());
    // A browser doesn't freeze a background tab that holds a lock.
    navigator.locks?.request(`captain:${id}`, { mode: "shared" }, () => new Promise(() => {}));
    // The owner may have chosen to go on in another tab.
    document.addEventListener("visibilitychange", () => this.#work());
  }

  /**
   * The `next` to be ready with, once its share is safely on this device.
   * @param {string} commitment
   */
  async seal(commitment) {
    if (!(await deviceKey())) throw objection(t.cannotSign);
    const next = await this.#shares.seal(commitment).catch(() => {
      throw objection(t.cannotKeep);
    });
    if (!next) throw objection(t.twoHistories);
    return next;
  }

  async goOn() {
    await this.#shares.goOn();
    await this.#work();
  }

  async #work() {
    this.#isDue = true;
    if (this.#isWorking) return;
    this.#isWorking = true;
    while (this.#isDue) {
      this.#isDue = false;
      clearTimeout(this.#retry);
      this.trouble = await this.#playPart().catch((error) => {
        if (this.#feed.status !== "closed") this.#retry = setTimeout(() => this.#work(), RETRY_MS);
        return { ...this.trouble, failure: inWords(error) };
      });
      this.tell();
    }
    this.#isWorking = false;
  }

  async #playPart() {
    const feed = this.#feed;
    const { latest, head } = feed.timeline;
    const { member } = feed.overview;
    const [side, key] = [captainsSide(latest, member), await deviceKey()];
    if (!side || !key) return {};
    const { answer, proof, isLost } = await this.#shares.consider(side, head);
    for (const receipt of proof ?? (answer ? [answer.receipt] : [])) keepReceipt(feed.id, receipt);
    if (proof) return { proof };
    if (answer && answer.awaited !== this.#answered) {
      const { body, awaited, receipt } = answer;
      await send(feed, "declarations", body, { key: `share:${awaited}`, seen: receipt.seq }).catch(
        (problem) => {
          // A ruling or a concession may have ended the wait meanwhile.
          if (problem.cause !== "no_roll_awaited" && problem.cause !== "seen_too_little") throw problem;
        },
      );
      this.#answered = awaited;
      feed.catchUp(receipt.seq + 1);
    }
    await this.#rollFirst(head);
    return { isLost: isLost && !latest.result && latest.ledger.keys[member] === key };
  }

  /**
   * Whoever was ready last asks for the roll. If that is refused, the playing page has a button for it.
   * @param {number} head
   */
  async #rollFirst(head) {
    const { timeline, overview } = this.#feed;
    const { phase, ledger } = timeline.stateAt(head);
    const { by, data, hash } = timeline.frame(timeline.commitOf(head).first);
    const areReady = Object.keys(ledger.commitment.sealed).length === 2;
    if (phase || !areReady || data.type !== "ready" || by !== overview.member) return;
    const options = { key: `first:${hash}`, after: head };
    await send(this.#feed, "declarations", { type: "roll_first" }, options).catch((problem) => {
      if (!problem.isRefusal) throw problem;
    });
  }
}

/**
 * Nothing for a lost connection, which the page shows anyway.
 * @param {any} error
 */
function inWords(error) {
  if (error instanceof BrokenChain) return t.brokenChain(error.seq);
  if (error instanceof FalseReceipt) return t.falseReceipt;
  if (error instanceof Problem) return error.isUncertain ? undefined : error.message;
  if (error instanceof DOMException) return t.cannotKeep;
  reportError(error);
}
