// @ts-check
// A referee's two queues, a page at a time.

/** @import { AwaitedSide, HeldUpMatch, OpenDispute } from "server" */
/** @import { Api } from "../lib/api.js" */

import { entry } from "../forms/entries.js";
import { appealBadge, pleading } from "../hearing/pleas.js";
import hearing from "../hearing/strings.js";
import { badge } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { dateAndTime, listOf, nameOf } from "../lib/language.js";
import { PagedList } from "../lib/lists.js";
import { spanOf } from "../lib/spans.js";
import terms from "../lib/terms.js";
import { withToken } from "../lib/tokens.js";
import { titleOf } from "../match/reading.js";
import evidence from "./strings/evidence.js";
import t from "./strings/queue.js";

const PAGE = 20;
const paging = {
  cursor: /[\w:.-]{1,100}/g,
  turns: () => /** @type {[string, string]} */ ([t.back, t.onward]),
};

/**
 * @param {Api} api
 * @param {(total: number) => void} [counted]
 */
export function disputeList(api, counted) {
  /** @param {string} [before] */
  async function read(before) {
    const { disputes, total, next } = await api.get("/disputes", { before, limit: PAGE });
    counted?.(total);
    return { items: disputes, next };
  }
  /** @param {OpenDispute} dispute */
  const row = (dispute) => disputeRow(dispute, api.token);
  return new PagedList(
    { ...paging, name: "disputes", read, row, whenEmpty: () => evidence.emptyQueue },
    "entries",
  );
}

/**
 * @param {OpenDispute} open
 * @param {string | null} token
 */
function disputeRow({ match, title, seq, at, by, name, dispute, deciders }, token) {
  const href = withToken(`/matches/${match}/referee?dispute=${seq}`, token);
  const facts = [
    title,
    pleading(name ?? by, dispute),
    dateAndTime(at),
    dispute.appeal && hearing.decidedBy(listOf(deciders.map(nameOf))),
  ];
  return entry(
    [dispute.appeal && [appealBadge(), " "], dispute.reason],
    facts,
    h("a.button.small", { href }, evidence.openCase),
  );
}

/** @param {Api} api */
export function waitingList(api) {
  /** @param {string} [before] */
  async function read(before) {
    const { matches, next } = await api.get("/waiting", { before, limit: PAGE });
    return { items: matches.map(inWords), next };
  }
  /** @param {ReturnType<typeof inWords>} held */
  function row({ match, title, facts, isOverdue }) {
    const href = withToken(`/matches/${match}/referee`, api.token);
    return entry(
      [isOverdue && [badge("bad", t.overdue), " "], title],
      facts,
      h("a.button.small", { href }, t.open),
    );
  }
  return new PagedList(
    { ...paging, name: "waiting", read, row, whenEmpty: () => t.nobodyAwaited },
    "entries",
  );
}

/**
 * A row is drawn again only when its words change.
 * @param {HeldUpMatch} held
 */
function inWords(held) {
  return {
    match: held.match,
    title: titleOf(held),
    facts: held.waiting_for.flatMap(factsOf),
    isOverdue: held.waiting_for.some(({ left_s }) => left_s !== null && left_s < 0),
  };
}

/** @param {AwaitedSide} awaited */
function factsOf({ side, captain, since, waited_s, left_s }) {
  return [
    t.waited(terms.side[side], captain && nameOf(captain), spanOf(waited_s), dateAndTime(since)),
    left_s !== null && (left_s < 0 ? t.past : t.left)(spanOf(left_s)),
  ];
}
