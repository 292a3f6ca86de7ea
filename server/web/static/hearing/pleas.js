// @ts-check
// All that has been said in a case, in order: disputes, statements, rulings and appeals.

/** @import { Case, Frame } from "server" */

import { badge } from "../lib/components.js";
import { arrange, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateAndTime } from "../lib/language.js";
import terms from "../lib/terms.js";
import { withToken } from "../lib/tokens.js";
import { personName } from "../match/reading.js";
import match from "../match/strings.js";
import { fingerprint } from "../proof/canonical.js";
import { gallery } from "./pictures.js";
import t from "./strings.js";
import { threadOf } from "./thread.js";

/**
 * @param {any} timeline
 * @param {number} seq
 */
export const threadAt = (timeline, seq) =>
  threadOf(timeline.latest.ledger, (ruled) => timeline.frame(ruled).data, seq);

/**
 * It keeps up with the match until `signal` aborts.
 * @param {any} feed
 * @param {number} seq
 * @param {AbortSignal} [signal]
 */
export function createPleas(feed, seq, signal) {
  const { timeline } = feed;
  const element = h("ol.plain.pleas");
  /** @type {Map<number, { element: HTMLElement, refresh: () => void }>} */
  const drawn = new Map();
  const stop = timeline.watch(() => {
    const pleas = threadAt(timeline, seq).map((each) => {
      const shown = drawn.get(each) ?? plea(feed, each);
      drawn.set(each, shown);
      shown.refresh();
      return shown.element;
    });
    arrange(element, pleas);
  });
  signal?.addEventListener("abort", stop);
  return element;
}

/**
 * @param {any} feed
 * @param {number} seq
 */
export function caseLink({ path, api }, seq) {
  return h("a.button.small.no-print", { href: withToken(`${path}/cases/${seq}`, api.token) }, t.wholeCase);
}

/**
 * What a dispute says that it is, as in "Ren appeals against the ruling at event 12".
 * @param {string} name
 * @param {Case["dispute"]} dispute
 */
export const pleading = (name, { appeal, seq }) => (appeal ? t.appeals : t.disputes)(name, seq);

export const appealBadge = () => badge("warn", icon("gavel"), t.appealMark);

/**
 * @param {any} feed
 * @param {number} seq
 */
function plea(feed, seq) {
  const { timeline } = feed;
  const { type, by, at, data } = timeline.frame(seq);
  /** @type {Frame[]} */
  const consequences = timeline.frames(seq + 1, timeline.commitOf(seq).last);
  const name = personName(timeline.stateAt(seq), by);
  const [isRuling, isDispute] = [type === "ruled", type === "disputed"];
  const title = isDispute ? pleading(name, data) : (isRuling ? t.rules : t.states)(name);
  const fate = h("span");
  const element = h(
    "li.plea",
    { class: type },
    h(".row.small", data.appeal ? appealBadge() : icon(isRuling ? "gavel" : "flag"), h("b", title), fate),
    h("blockquote", data.reason ?? data.text),
    gallery(feed, data.pictures),
    isRuling && h("p.small", effectsAmong(consequences).join(match.betweenSentences)),
    h("p.origin.muted", [match.event(seq), dateAndTime(at), signing(consequences)].join(" · ")),
    consequences.some((each) => each.type === "signer_differs") &&
      h("p", badge("warn", icon("alert"), t.fromElsewhere)),
  );

  function refresh() {
    const { disputes, rulings } = timeline.latest.ledger;
    const { verdict, taken_back } = [...disputes, ...rulings].find((each) => each.seq === seq) ?? {};
    const standing = verdict ? badge("official", terms.verdict[verdict]) : isDispute && badge(null, t.open);
    fill(fate, standing, taken_back && badge("bad", icon("undo"), t.takenBack));
  }
  return { element, refresh };
}

/**
 * What a ruling did, in sentences. What follows a rewind is only play that was entered again.
 * @param {Frame[]} consequences
 */
export function effectsAmong(consequences) {
  const rewound = consequences.findIndex(({ type }) => type === "rewound");
  const direct = consequences.slice(0, rewound + 1 || undefined);
  return direct.filter(({ prominent }) => prominent).map(({ text }) => text);
}

/** @param {any[]} consequences */
function signing(consequences) {
  const signed = consequences.find(({ type }) => type === "signed");
  return signed ? t.signedWith(fingerprint(signed.data.key)) : t.unsigned;
}
