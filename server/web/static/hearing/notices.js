// @ts-check
// Tells a player of each open dispute, so that they can answer, and of the last ruling, so that they can appeal.

/** @import { Case, RulingNote } from "server" */

import { disputeButton, statementButton } from "../declare/dispute.js";
import { iconButton, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { thisBrowser } from "../lib/storage.js";
import terms from "../lib/terms.js";
import { openDisputes, personName } from "../match/reading.js";
import { pleading } from "./pleas.js";
import t from "./strings.js";

const NEWS = ["disputed", "statement_made"];

/** @param {any} feed */
export function disputeNotices(feed) {
  const { timeline, overview } = feed;
  const element = h("section.dispute-notices", { "aria-label": t.disputesAndRulings });
  const putAway = `ruling-read:${feed.id}`;
  let [heard, known] = [timeline.head, /** @type {unknown[]} */ ([])];

  /** @param {Case} raised */
  function open(raised) {
    const title = pleading(personName(timeline.latest, raised.by), raised.dispute);
    return row(title, raised.dispute.reason, statementButton(feed, raised));
  }

  /** @param {RulingNote} ruling */
  function ruled({ seq, reason }) {
    /** @type {Case | undefined} */
    const settled = timeline.latest.ledger.disputes.find((/** @type {Case} */ each) => each.ruling === seq);
    if (!settled?.verdict || thisBrowser.get(putAway) === seq) return null;
    function close() {
      thisBrowser.set(putAway, seq);
      draw();
    }
    const title = (settled.dispute.appeal ? t.appealDecided : t.disputeDecided)(
      terms.verdict[settled.verdict],
    );
    const appeal = !settled.dispute.appeal && disputeButton(feed, timeline.frame(seq));
    return row(title, reason, appeal, iconButton("close", t.putAway, close));
  }

  function draw() {
    const { disputes, rulings } = timeline.latest.ledger;
    const last = Math.max(0, ...disputes.map((/** @type {Case} */ { ruling }) => ruling ?? 0));
    const isAppealed = disputes.some(
      (/** @type {Case} */ { dispute }) => dispute.appeal && dispute.seq === last,
    );
    const ruling = !isAppealed && rulings.find((/** @type {RulingNote} */ { seq }) => seq === last);
    fill(element, openDisputes(timeline.latest).map(open), ruling && ruled(ruling));
    element.hidden = !element.firstChild;
  }

  timeline.watch(() => {
    // On a phone, the notices may be out of sight.
    for (const { type, by } of timeline.frames(heard + 1, timeline.head)) {
      if (by === overview.member || !NEWS.includes(type)) continue;
      toast("warn", (type === "disputed" ? t.hasDisputed : t.hasStated)(personName(timeline.latest, by)));
    }
    heard = timeline.head;
    const { disputes, statements } = timeline.latest.ledger;
    if (known[0] === disputes && known[1] === statements) return;
    known = [disputes, statements];
    draw();
  });
  return element;
}

/**
 * @param {string} title
 * @param {string} words
 * @param {unknown[]} buttons
 */
const row = (title, words, ...buttons) => h(".row", h("p.small", h("b", title), h("span", words)), buttons);
