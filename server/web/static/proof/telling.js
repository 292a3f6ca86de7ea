// @ts-check
// Findings in words, grouped by how far they go.

/** @import { Finding } from "./findings.js" */
/** @import { Examined } from "./record.js" */
/** @typedef {{ aspect: string, status: string, text: string }} Told */

import { resultInWords } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateAndTime, listOf, nameOf } from "../lib/language.js";
import terms from "../lib/terms.js";
import t from "./strings.js";

const MOST_SEQS = 8;
const LOOKS = {
  failed: ["bad", "close"],
  warning: ["warn", "alert"],
  proved: ["good", "check"],
  unproved: [null, "minus"],
  noted: [null, "info"],
};

/**
 * @param {Examined} record
 * @param {string} id
 * @returns {string}
 */
export function personIn({ people }, id) {
  const person = people.find((each) => each.id === id) ?? { id };
  if (id === "referee" && !("name" in person)) return t.referee;
  return id === "system" ? t.organiser : nameOf(person);
}

/**
 * @param {Finding} finding
 * @param {Examined} record
 * @returns {Told}
 */
export function tell(finding, record) {
  const { aspect, status, code, side, sides, seqs, issued_at, winner } = finding;
  const people = ["author", "by", "issued_by", "former"].map((role) => [
    role,
    personIn(record, finding[role]),
  ]);
  const text = t.findings[code]({
    ...finding,
    ...Object.fromEntries(people),
    side: terms.side[side],
    sides: sides?.map((/** @type {string} */ each) => terms.side[each]).join(t.and),
    seqs: seqs && listOf([...seqs.slice(0, MOST_SEQS), ...(seqs.length > MOST_SEQS ? ["…"] : [])]),
    issued_at: Date.parse(issued_at) ? dateAndTime(issued_at) : issued_at,
    winner: resultInWords({ winner }),
  });
  // A fingerprint is read aloud, so it stays on one line.
  return {
    aspect,
    status,
    text: text.replace(finding.fingerprint, finding.fingerprint?.replaceAll(" ", "\u00a0")),
  };
}

/** @param {import("./findings.js").Unreadable} error */
export function whyUnreadable({ code, details }) {
  return [details.within, t.unreadable[code](details)].filter(Boolean).join(": ");
}

/**
 * @param {Told[]} told
 * @param {Record<string, string>} [headings]
 */
export function findingLists(told, headings = t.statuses) {
  return Object.entries(LOOKS).map(([status, [tone, sign]]) => {
    const items = told
      .filter((each) => each.status === status)
      .map(({ aspect, text }) => h("li", icon(sign), h("b", t.aspects[aspect]), h("span", text)));
    const list = h("ul.plain", items);
    return (
      items.length > 0 && h("section.findings", { class: [status, tone] }, h("h3", headings[status]), list)
    );
  });
}
