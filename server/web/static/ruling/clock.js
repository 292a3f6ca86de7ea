// @ts-check
// The warning that the server's clock has leapt, and the form that puts a match's time right.

/** @import { ClockWarning, Overview, Pairings, Ruling, SetClock } from "server" */

import { write } from "../declare/writing.js";
import { objection } from "../forms/actions.js";
import { Problem } from "../lib/api.js";
import { notice, standingToast, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { listOf } from "../lib/language.js";
import { spanOf } from "../lib/spans.js";
import { openMatch } from "../match/feed.js";
import t from "./strings/clock.js";

const SHORTEST_GAP_MS = 60_000;
const MOST_GAPS = 5;

/** @typedef {"keep" | "pause" | "count"} Remedy */
/** @typedef {{ label: string, setting: SetClock, remedy?: Remedy }} Way */

/** @param {number} ms */
const span = (ms) => spanOf(Math.round(Math.abs(ms) / 1000));

/** @param {ClockWarning} warning */
const whatHappened = ({ fault, ahead_ms }) =>
  t.happened[fault === "jumped" && ahead_ms < 0 ? "back" : fault](span(ahead_ms));

/**
 * It is hidden while all is well.
 * @param {any} feed
 * @param {() => unknown} open Opens the form.
 */
export function clockNotice(feed, open) {
  const element = h(".clock-warning", { hidden: true });
  let shown = "";
  feed.watch(() => {
    /** @type {Overview} */
    const { clock_warning: warning, role } = feed.overview;
    const words = warning && !feed.isRemembered ? whatHappened(warning) : "";
    if (words === shown) return;
    shown = words;
    element.hidden = !words;
    const button = role === "referee" && h("button", { type: "button", onclick: open }, t.putRight);
    fill(element, warning && notice("warn", h("p", h("b", words), " ", t.meanwhile[warning.fault]), button));
  });
  return element;
}

/**
 * The likeliest comes first.
 * @param {ClockWarning} warning
 * @returns {Way[]}
 */
function remedies(warning) {
  const { fault, keep } = warning;
  if (keep.before) {
    const label = t.mend(span(keep.leave_out_ms ?? 0), String(keep.before));
    return [
      { label, setting: keep, remedy: "keep" },
      { label: t.ways.keep, setting: { offset_ms: keep.offset_ms } },
    ];
  }
  /** @type {Remedy[]} */
  const order = fault === "away" ? ["pause", "count", "keep"] : ["keep", "pause", "count"];
  return order.flatMap((remedy) => {
    const setting = warning[remedy];
    return setting ? [{ label: t.ways[remedy], setting, remedy }] : [];
  });
}

/**
 * The longest gaps in the record, for a leap that nobody saw or a ruling that was mistaken.
 * @param {any} timeline
 * @returns {Way[]}
 */
function gaps(timeline) {
  /** @type {{ first: number }[]} */
  const commits = timeline.commits;
  /** @type {{ before: number, left_out_ms: number }[]} */
  const ruled = timeline.latest.ledger.clock.gaps ?? [];
  /** @param {number} seq */
  const timeOf = (seq) => Date.parse(timeline.frame(seq).at);
  return commits
    .slice(1)
    .map(({ first }) => ({ before: first, ms: timeOf(first) - timeOf(first - 1) }))
    .filter(({ ms }) => ms >= SHORTEST_GAP_MS)
    .sort((a, b) => b.ms - a.ms)
    .slice(0, MOST_GAPS)
    .map(({ before, ms }) => {
      const leftOut = ruled.find((gap) => gap.before === before)?.left_out_ms;
      return leftOut
        ? { label: t.countAgain(span(leftOut), String(before)), setting: { before } }
        : { label: t.leaveOut(span(ms), String(before)), setting: { before, leave_out_ms: ms } };
    });
}

export const SET_CLOCK = {
  /** The clock may have changed again. Offline, the form's preview says so. @param {any} feed */
  prepare: (feed) => feed.readOverview().catch(() => {}),

  /** @param {any} form */
  fields({ fields, draft, timeline, overview }) {
    const warning = overview.clock_warning;
    const ways = [...(warning ? remedies(warning) : []), ...gaps(timeline)];
    if (!ways.length) return h("p.whole", t.allIsWell);
    const choices = ways.map((way, index) => [index, way.label]);
    const hasOthers = Boolean(warning && overview.match.tournament);
    Object.assign(draft, { ways, fault: warning?.fault, everywhere: hasOthers });
    return [
      warning && h("p.whole", whatHappened(warning)),
      // With no warning none is chosen at first, so that a stray Enter gives no time away.
      fields.choice("way", t.question, warning ? choices : [[undefined, ""], ...choices], {
        required: true,
        class: "subject",
      }),
      hasOthers && h(".whole", fields.check("everywhere", t.everywhere)),
    ];
  },

  /** @param {any} form */
  ruling({ draft }) {
    if (!draft.ways) throw objection(t.allIsWell);
    return { set_clock: draft.ways[draft.way].setting };
  },

  /**
   * @param {any} feed
   * @param {Ruling} ruling
   * @param {any} form
   */
  async afterwards(feed, { reason }, { draft }) {
    const { remedy } = draft.ways[draft.way];
    if (!draft.everywhere || !remedy) return;
    const busy = standingToast(null, t.goingRound);
    try {
      const { ruled, missed } = await ruleElsewhere(feed, draft.fault, remedy, reason);
      if (missed.length) toast("bad", t.missed(listOf(missed.map(String))));
      else toast("official", t.ruledAt(String(ruled)));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      toast("bad", error.message);
    } finally {
      busy.remove();
    }
  },
};

/**
 * Each table has its own ruling, with its own figures and signature. One that fails keeps its warning.
 * @param {any} feed
 * @param {string} fault
 * @param {Remedy} remedy
 * @param {string} reason
 */
async function ruleElsewhere({ api, id, overview }, fault, remedy, reason) {
  /** @type {Pairings} */
  const { rounds } = await api.get(`/tournaments/${overview.match.tournament}/pairings`);
  /** @param {string} match */
  async function ruleAt(match) {
    /** @type {Overview} */
    const { clock_warning: warning, role } = await api.get(`/matches/${match}`);
    if (role !== "referee" || warning?.fault !== fault || !warning[remedy]) return 0;
    const other = await openMatch(match, api.token);
    try {
      await write(other, "rulings", { reason, set_clock: warning[remedy] });
      return 1;
    } finally {
      other.rest(true);
    }
  }
  let ruled = 0;
  const missed = [];
  for (const { match, table } of rounds.flatMap((round) => round.pairings)) {
    try {
      if (match && match !== id) ruled += await ruleAt(match);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      missed.push(table);
    }
  }
  return { ruled, missed };
}
