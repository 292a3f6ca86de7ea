// @ts-check
// Tells a player of each open dispute, so that they can answer, and of the last ruling, so that they can appeal.

/** @import { Case, Ledger } from "server" */

import { disputeButton, statementButton } from "../declare/dispute.js";
import { iconButton, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { thisBrowser } from "../lib/storage.js";
import terms from "../lib/terms.js";
import { openDisputes, personName } from "../match/reading.js";
import { caseLink, pleading } from "./pleas.js";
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

  /**
   * The last ruling that settled a dispute or gave a result, until it is appealed against or put away.
   * @param {Ledger} ledger
   */
  function lastRuling({ disputes = [], rulings = [] }) {
    const settledBy = (/** @type {number} */ seq) => disputes.find(({ ruling }) => ruling === seq);
    const last = rulings.filter(({ seq }) => settledBy(seq) || timeline.frame(seq).data.result).at(-1);
    if (!last || last.taken_back || thisBrowser.get(putAway) === last.seq) return null;
    const { seq, reason } = last;
    if (disputes.some(({ dispute }) => dispute.appeal && dispute.seq === seq)) return null;
    function close() {
      thisBrowser.set(putAway, seq);
      draw();
    }
    const { dispute, verdict } = settledBy(seq) ?? {};
    const decided = dispute?.appeal ? t.appealDecided : t.disputeDecided;
    const next = dispute?.appeal ? caseLink(feed, seq) : disputeButton(feed, timeline.frame(seq));
    const title = verdict ? decided(terms.verdict[verdict]) : t.resultAwarded;
    return row(title, reason, next, iconButton("close", t.putAway, close));
  }

  function draw() {
    fill(element, openDisputes(timeline.latest).map(open), lastRuling(timeline.latest.ledger));
    element.hidden = !element.firstChild;
  }

  timeline.watch(() => {
    // On a phone, the notices may be out of sight.
    for (const { type, by } of timeline.frames(heard + 1, timeline.head)) {
      if (by === overview.member || !NEWS.includes(type)) continue;
      toast("warn", (type === "disputed" ? t.hasDisputed : t.hasStated)(personName(timeline.latest, by)));
    }
    heard = timeline.head;
    const { disputes, statements, rulings } = timeline.latest.ledger;
    const now = [disputes, statements, rulings];
    if (now.every((list, index) => list === known[index])) return;
    known = now;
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
