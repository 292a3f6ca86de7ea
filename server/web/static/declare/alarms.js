// @ts-check
// What a member must hear at once, on any page of their match: of their key, their name and their shares.

/** @import { Receipt } from "server" */
/** @import { Stray } from "./elsewhere.js" */

import { actionButton } from "../forms/actions.js";
import { saveFile } from "../lib/api.js";
import { confirmed, notice, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { thisBrowser } from "../lib/storage.js";
import { pause } from "../lib/waiting.js";
import { openDisputes } from "../match/reading.js";
import { fingerprint } from "../proof/canonical.js";
import { receiptsOf } from "../proof/held.js";
import { captainOf } from "./captain.js";
import { chainOf } from "./chain.js";
import { deviceKey } from "./device.js";
import t from "./device-strings.js";
import { askReferee, raiseDispute } from "./dispute.js";
import { Elsewhere, UNSIGNED } from "./elsewhere.js";
import { refusedNotice, standingOf } from "./identity.js";
import { signerOf } from "./writing.js";

// Another tab's note of what it has sent takes a moment to be seen in this one.
const SETTLE_MS = 250;

/** @param {any} feed */
export function createAlarms(feed) {
  const [refused, strays, dice] = [h("div"), h(".urgent"), h(".urgent")];
  deviceKey().then((key) => {
    feed.timeline.watch(() => {
      const { isRefused, hasAsked } = standingOf(feed, key);
      const isShown = isRefused && (!feed.timeline.latest.result || feed.overview.role === "referee");
      redraw(refused, [isShown, hasAsked], () => isShown && refusedNotice(feed, key));
    });
    // So that the first entry needn't wait for it. If it fails, that entry says why.
    if (key)
      chainOf(feed)
        .reach(feed.timeline.head)
        .catch(() => {});
    watchForStrays(feed, key, strays);
    if (feed.timeline.setup.dice === "joint" && key) watchShares(feed, key, dice);
  });
  return h(".alarms.no-print", refused, strays, dice);
}

/**
 * @param {HTMLElement} element
 * @param {unknown} news It is drawn again only when this changes, so that a button keeps the focus.
 * @param {() => unknown} draw
 */
function redraw(element, news, draw) {
  const drawnFor = JSON.stringify(news);
  if (element.dataset.drawnFor !== drawnFor) fill(element, draw()).dataset.drawnFor = drawnFor;
}

/**
 * @param {any} feed
 * @param {string | null} key
 * @param {HTMLElement} element
 */
function watchForStrays(feed, key, element) {
  const { id, timeline, overview } = feed;
  const elsewhere = new Elsewhere(timeline, { match: id, by: overview.member, key });
  const name = `acknowledged:${id}:${overview.member}`;
  /** @returns {{ seq: number, hash?: string, keys: string[] }} Up to which event, and the reader's other devices. */
  const acknowledged = () => thisBrowser.get(name) ?? { seq: 0, keys: [] };
  // At a real table, a referee's link is often open on a laptop and on a phone that can't sign.
  const expected = overview.role === "referee" && timeline.setup.dice === "table" ? [UNSIGNED] : [];
  const catchUp = () => elsewhere.readOn().then(show);
  // The first look is at once, so that the page doesn't shift under a finger just after it has opened.
  let [announced, isDue, reading] = [timeline.head, false, catchUp()];

  function show() {
    const { seq, hash, keys } = acknowledged();
    // After a restore, the same numbers are other events.
    const upTo = timeline.frame(seq)?.hash === hash ? seq : 0;
    const strays = elsewhere
      .strays(receiptsOf(id), signerOf(feed).unsettled)
      .filter((stray) => stray.seq > upTo && ![...keys, ...expected].includes(stray.key));
    const last = strays.at(-1);
    redraw(element, strays, () => last && strayNotice(feed, last, strays.length, acknowledge));
    if (!last || last.seq <= announced) return;
    announced = last.seq;
    if (element.getBoundingClientRect().top < 0) toast("bad", t.inYourName(strays.length));
  }

  /** @type {Acknowledge} */
  function acknowledge(changes) {
    const known = acknowledged();
    const { seq = known.seq, key: trusted = [] } = changes;
    thisBrowser.set(name, { seq, hash: timeline.frame(seq)?.hash, keys: known.keys.concat(trusted) });
    show();
  }

  async function look() {
    if (isDue) return;
    isDue = true;
    await pause(SETTLE_MS);
    isDue = false;
    reading = reading.then(catchUp);
  }
  timeline.watch((/** @type {{ grew: boolean }} */ { grew }) => grew && look());
  addEventListener("storage", look);
}

/**
 * @typedef {(changes: { seq?: number, key?: string }) => void} Acknowledge
 * @param {any} feed
 * @param {Stray} stray The latest of `count`.
 * @param {number} count
 * @param {Acknowledge} acknowledge
 */
function strayNotice(feed, { seq, key, isForged }, count, acknowledge) {
  const { text } = feed.timeline.frame(seq);
  const source = isForged ? t.forged : key === UNSIGNED ? t.unsignedStray : t.signedStray(fingerprint(key));
  async function trust() {
    if (
      await confirmed(
        t.myOtherDevice,
        key === UNSIGNED ? t.trustUnsigned : t.trustKey(fingerprint(key)),
        t.stopWarning,
      )
    )
      acknowledge({ key });
  }
  return notice(
    "bad",
    h("p", h("b", t.inYourName(count))),
    h("p.stray", t.latest(seq, count), text),
    h("p.small", source),
    h(
      ".row",
      button(() => raiseDispute(feed, { seq }, text), icon("flag"), t.notMine),
      !isForged && button(trust, t.myOtherDevice),
      button(() => acknowledge({ seq }), t.noted),
    ),
  );
}

/**
 * @param {any} feed
 * @param {string} key
 * @param {HTMLElement} element
 */
function watchShares(feed, key, element) {
  const captain = captainOf(feed);
  captain.watch(() => {
    const { proof, isLost, failure } = captain.trouble;
    const { latest, head } = feed.timeline;
    const hasAsked = openDisputes(latest).some(
      (/** @type {any} */ one) => one.key === key && one.dispute.reason === t.pleaseRenew,
    );
    const ask = () => askReferee(feed, feed.timeline.latest.ledger.waiting ?? head, t.pleaseRenew);
    redraw(element, [captain.trouble, hasAsked], () => {
      if (proof) return proofNotice(feed, proof, () => captain.goOn());
      if (failure) return notice("bad", h("p", h("b", t.noShareGiven)), h("p", failure));
      const next = hasAsked ? t.askedToRenew : actionButton(t.askToRenew, ask, "small");
      return isLost && notice("bad", h("p", h("b", t.shareLost)), h("p", t.aboutLostShare), h("p", next));
    });
  });
}

/**
 * @param {any} feed
 * @param {Receipt[]} proof
 * @param {() => Promise<void>} goOn
 */
function proofNotice(feed, proof, goOn) {
  const { id, timeline } = feed;
  const [given, now] = proof;
  const isKept = timeline.frame(given.seq)?.hash === given.hash;
  const owned = timeline
    .frames(1, timeline.head)
    .findLast((/** @type {any} */ { type }) => type === "match_resumed" || type === "match_adopted");
  const lines = proof.map((receipt) => `${JSON.stringify(receipt)}\n`).join("");
  async function onGoOn() {
    if (await confirmed(t.goOn, t.aboutGoingOn, t.goOn)) await goOn();
  }
  return notice(
    "bad",
    h("p", h("b", t.twoHistories)),
    h("p", (isKept ? t.askedTwice : t.historyGone)(given.seq, now.seq)),
    h("p", owned ? t.restoredAt(owned.seq) : t.noRestore),
    h(
      ".row",
      button(() => saveFile(`proof-${id.slice(0, 8)}.jsonl`, lines), icon("download"), t.saveProof),
      button(() => raiseDispute(feed, { seq: timeline.head }, t.twoHistories), icon("flag"), t.callReferee),
      actionButton(t.goOn, onGoOn, "small"),
    ),
  );
}

/** @type {(onclick: () => unknown, ...content: unknown[]) => HTMLElement} */
const button = (onclick, ...content) => h("button.small", { type: "button", onclick }, content);
