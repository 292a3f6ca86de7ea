// @ts-check
// Whose deadline is running, and when it falls.

/** @import { DutyTimer } from "server" */

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateAndTime, inLanguage } from "../lib/language.js";
import { spanOf } from "../lib/spans.js";
import terms from "../lib/terms.js";
import { delayOf } from "./feed.js";
import { leftMs, pressingTimers } from "./timers.js";

const TICK_MS = 500;

/** @type {Record<string, (...words: string[]) => string>} */
const t = inLanguage(
  /** @type {Record<string, typeof t>} */ ({
    en: {
      owed: (side, duty) => `${side}'s ${duty}:`,
      left: (span) => `${span} left`,
      overdue: (span) => `${span} overdue`,
      due: (moment) => `(due ${moment})`,
      stopped: () => "(stopped)",
    },
    ja: {
      owed: (side, duty) => `${side}の${duty}：`,
      left: (span) => `残り${span}`,
      overdue: (span) => `${span}超過`,
      due: (moment) => `（期限 ${moment}）`,
      stopped: () => "（停止中）",
    },
  }),
);

/**
 * Nothing, for a match with no deadline. A delayed spectator sees it as it stood at the moment that they are shown.
 * @param {any} feed
 */
export function createDeadline(feed) {
  if (!feed.timeline.setup.deadline) return null;
  const element = h(".deadline", { role: "timer" });
  function tick() {
    const now = feed.now() - delayOf(feed) * 1000;
    const timers = pressingTimers(feed.timeline.latest.ledger.timers, now);
    const lines = timers.map((timer) => line(timer, now, feed.clockAheadMs ?? 0));
    if (lines.map((each) => each.textContent).join("") !== element.textContent) fill(element, lines);
  }
  feed.timeline.watch(tick);
  setInterval(tick, TICK_MS);
  return element;
}

/**
 * @param {DutyTimer} timer
 * @param {number} now
 * @param {number} aheadMs The match's time may be far from the reader's own, in which it falls due.
 */
function line(timer, now, aheadMs) {
  const { side, duty, left_ms, running_since } = timer;
  const left = leftMs(timer, now);
  const when = running_since
    ? t.due(dateAndTime(Date.parse(running_since) + left_ms - aheadMs))
    : t.stopped();
  return h(
    "span",
    icon("clock"),
    h("span", t.owed(terms.side[side], terms.duty[duty])),
    h("b", { class: left <= 0 && "overdue" }, (left > 0 ? t.left : t.overdue)(spanOf(left / 1000))),
    h("span", when),
  );
}
