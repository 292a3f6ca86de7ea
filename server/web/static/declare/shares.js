// @ts-check
// A captain's shares of joint dice. Each is given up for one history only, and against the server's receipt for it.

/** @import { Receipt } from "server" */
/** @import { Chain } from "./chain.js" */

import { fromHex, toHex } from "../proof/canonical.js";
import { isGenuineReceipt, sha256 } from "../proof/crypto.js";

/**
 * @typedef {object} Given
 * @property {string} sealed The share's hash.
 * @property {string} next
 * @property {string} awaited The hash of the `roll_awaited` that it answers.
 * @property {Receipt} receipt It vouches for those of all earlier shares too, as they are in its history.
 *
 * @typedef {object} Kept
 * @property {Record<string, string>} secrets By their hashes. Of those that were given, only the last is here.
 * @property {{ commitment: string, next: string } | null} ready
 * @property {Given | null} given
 * @property {Receipt[] | null} proof The receipts for two histories, once the server has shown a second.
 *
 * @typedef {object} Means
 * @property {string} match
 * @property {Chain} chain
 * @property {(change: (kept: Kept | undefined) => Kept) => Promise<Kept>} update One transaction, across tabs.
 * @property {() => Promise<Receipt>} receipt The server's, for its last event.
 * @property {() => Promise<string>} serverKey
 *
 * @typedef {{ type: "share", share: string, next: string }} Share
 * @typedef {object} Outcome
 * @property {{ body: Share, awaited: string, receipt: Receipt }} [answer]
 * @property {Receipt[]} [proof]
 * @property {boolean} [isLost] Whether the side's sealed share is not on this device.
 */

/** @type {Kept} */
const NOTHING = { secrets: {}, ready: null, given: null, proof: null };

/** The server's receipt is forged, or is for some other history than the events that it sent. */
export class FalseReceipt extends Error {}

export class Shares {
  #read = 0;
  /** @type {Record<string, string>} The hash of each side's next share. */
  #sealed = {};
  /** @type {{ seq: number, hash: string, answered: string[] } | null} */
  #wait = null;
  #means;

  /** @param {Means} means */
  constructor(means) {
    this.#means = means;
  }

  /**
   * The `next` to be ready with. It is the same for every tab and every try. Null while there is a `proof`.
   * @param {string} commitment
   */
  async seal(commitment) {
    const [next, share] = await newShare();
    const { ready, proof } = await this.#change((kept) =>
      kept.proof || kept.ready?.commitment === commitment
        ? kept
        : { ...kept, secrets: { ...kept.secrets, [next]: share }, ready: { commitment, next } },
    );
    return proof ? null : (ready?.next ?? null);
  }

  /** Its owner has seen the proof, and goes on. A share that the server has seen is never used again. */
  goOn() {
    return this.#change((kept) =>
      kept.proof ? { ...NOTHING, secrets: without(kept.secrets, kept.given) } : kept,
    );
  }

  /**
   * What the record asks of this side, as far as event `seq` or later.
   * @param {string} side
   * @param {number} seq
   * @returns {Promise<Outcome>}
   */
  async consider(side, seq) {
    const { chain } = this.#means;
    await chain.reach(seq);
    // Read before the receipt is asked for, so that an honest one is never older than the one that is kept.
    const kept = await this.#change((same) => same);
    const isInRecord = () => !kept.given || chain.has(kept.given.receipt);
    this.#readOn();
    if (kept.proof || (isInRecord() && !this.#asked(side, kept))) return this.#outcome(side, kept);

    const [receipt, [next, share]] = await Promise.all([this.#receipt(), newShare()]);
    this.#readOn();
    const [asked, { given }] = [this.#asked(side, kept), kept];
    const isAgain = given !== null && given.sealed === asked?.sealed;
    if (given && (!isInRecord() || (isAgain && given.awaited !== asked?.awaited)))
      return this.#outcome(
        side,
        await this.#change((now) => ({ ...now, proof: now.proof ?? [given.receipt, receipt] })),
      );
    if (!asked) return this.#outcome(side, kept);
    if (receipt.seq < asked.seq) throw new FalseReceipt();

    const { sealed, awaited } = asked;
    const stored = await this.#change((now) =>
      isAgain || now.proof || now.given?.awaited !== given?.awaited || !Object.hasOwn(now.secrets, sealed)
        ? now
        : {
            ...NOTHING,
            secrets: { ...without(now.secrets, given), [next]: share },
            given: { sealed, next, awaited, receipt },
          },
    );
    // Another tab has got there first, with something else.
    if (stored.proof || stored.given?.awaited !== awaited) return this.consider(side, seq);
    /** @type {Share} */
    const body = { type: "share", share: stored.secrets[stored.given.sealed], next: stored.given.next };
    return { answer: { body, awaited, receipt: stored.given.receipt } };
  }

  /**
   * @param {string} side
   * @param {Kept} kept
   */
  #asked(side, { secrets }) {
    const [wait, sealed] = [this.#wait, this.#sealed[side]];
    const isAsked = wait && !wait.answered.includes(side) && Object.hasOwn(secrets, sealed);
    return isAsked ? { seq: wait.seq, awaited: wait.hash, sealed } : null;
  }

  /**
   * @param {string} side
   * @param {Kept} kept
   * @returns {Outcome}
   */
  #outcome(side, { proof, secrets }) {
    return proof
      ? { proof }
      : { isLost: side in this.#sealed && !Object.hasOwn(secrets, this.#sealed[side]) };
  }

  async #receipt() {
    const { match, chain, receipt: ask, serverKey } = this.#means;
    const [receipt, key] = await Promise.all([ask(), serverKey()]);
    const isGenuine = receipt.match === match && receipt.key === key && (await isGenuineReceipt(receipt));
    if (!isGenuine || (await chain.reach(receipt.seq)) !== receipt.hash) throw new FalseReceipt();
    return receipt;
  }

  #readOn() {
    const { lines } = this.#means.chain;
    for (const { seq, type, data, hash } of lines.slice(this.#read)) {
      if (type === "dice_committed" && !data.after_roll) this.#sealed = {};
      if (type === "share_sealed" || type === "share_given") this.#sealed[data.side] = data.next;
      if (type === "share_given") this.#wait?.answered.push(data.side);
      if (type === "roll_awaited") this.#wait = { seq, hash, answered: [] };
      if (["roll_abandoned", "dice_revealed", "dice_committed"].includes(type)) this.#wait = null;
    }
    this.#read = lines.length;
  }

  /** @param {(kept: Kept) => Kept} change */
  #change(change) {
    return this.#means.update((kept) => change(kept ?? NOTHING));
  }
}

/** Its hash, and the share. */
async function newShare() {
  const share = toHex(crypto.getRandomValues(new Uint8Array(32)));
  return [await sha256(fromHex(share)), share];
}

/**
 * @param {Kept["secrets"]} secrets
 * @param {Given | null} given
 */
const without = (secrets, given) =>
  Object.fromEntries(Object.entries(secrets).filter(([sealed]) => sealed !== given?.sealed));
