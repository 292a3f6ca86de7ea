// @ts-check
// The verdict on all the records together, and what was found in each.

/** @import { Finding } from "../../proof/findings.js" */
/** @import { Examined } from "../../proof/record.js" */
/** @typedef {{ record: Examined, findings: Finding[], source: string }} Judged */

import { badge, notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { listOf, nameOf } from "../../lib/language.js";
import { findingsOf } from "../../proof/findings.js";
import { hasFailed } from "../../proof/record.js";
import words from "../../proof/strings.js";
import { findingLists, tell } from "../../proof/telling.js";
import t from "./strings.js";

// More than this are folded, and one that is opened is drawn then.
const MOST_OPEN = 2;

/**
 * @param {Judged[]} judged
 * @param {{ strays: string[], unread: number, audits: (string | undefined)[], hasMistake: boolean }} beside
 *   `strays` are the matches of receipts with no record, and `audits` the server's verdict on each file.
 */
export function overall(judged, { strays, unread, audits, hasMistake }) {
  const findings = judged.flatMap((each) => each.findings);
  const faulty = judged.filter((each) => each.findings.some(hasFailed));
  const omissions = [
    strays.length > 0 && t.strayReceipts(listOf(strays)),
    unread > 0 && t.someUnread,
    hasMistake && t.keyIgnored,
  ].filter(Boolean);
  /** @type {(tone: string | null, headline: string, ...lines: unknown[]) => HTMLElement} */
  const verdict = (tone, headline, ...lines) =>
    h(
      ".verdict",
      notice(
        tone,
        h("h2", headline),
        [...lines, ...omissions].map((line) => line && h("p", line)),
      ),
    );

  if (faulty.length) {
    const [{ record, findings: found }] = faulty;
    const [first] = found.filter(hasFailed).sort((a, b) => (a.seq ?? Infinity) - (b.seq ?? Infinity));
    const headline = judged.length > 1 ? t.someFail(faulty.length, judged.length) : t.fails(first.seq);
    return verdict("bad", headline, judged.length > 1 && titleOf(record), tell(first, record).text);
  }
  if (audits.includes("inconsistent")) return verdict("bad", t.auditFails, t.seeAudit);
  const isAudited = audits.every((audit) => audit === "consistent");
  const open = new Set(findings.filter(({ status }) => status === "unproved").map(({ aspect }) => aspect));
  if (!isAudited) open.add("rules");
  const warnings = findings.filter(({ status }) => status === "warning").length;
  const isClean = !warnings && !omissions.length;
  return verdict(
    isClean ? (open.size ? null : "good") : "warn",
    omissions.length ? t.partlyChecked : t.noFault(judged.length),
    warnings > 0 && t.needLook(warnings),
    open.size > 0 && t.notProved([...open].map((aspect) => words.aspects[aspect])),
    isAudited && t.rulesAudited,
  );
}

/**
 * @param {Judged[]} judged
 * @param {WeakMap<Examined, boolean>} opened Those that the reader has opened or folded.
 */
export function reports(judged, opened) {
  const rank = (/** @type {Judged} */ { findings }) => (findings.some(hasFailed) ? 0 : 1);
  const ordered = judged.toSorted((a, b) => rank(a) - rank(b));
  return ordered.map((each, place) => {
    const { record, findings, source } = each;
    const body = h(".stack");
    const draw = () => fill(body, h("p.muted.small", `${source} · ${record.id}`), details(each));
    const isOpen = opened.get(record) ?? (judged.length <= MOST_OPEN || (!place && !rank(each)));
    const [tone, label] = findings.some(hasFailed)
      ? ["bad", t.badges.failed]
      : findings.some(({ status }) => status === "warning")
        ? ["warn", t.badges.warning]
        : [null, t.badges.sound];
    function onclick() {
      opened.set(record, !element.open);
      draw();
    }
    const summary = h("summary", { onclick }, h("b", titleOf(record)), " ", badge(tone, label));
    const element = h("details.panel.report", { open: isOpen }, summary, body);
    if (isOpen) draw();
    return element;
  });
}

/** @param {Judged} judged */
function details({ record, findings }) {
  const left = findingsOf("rules")(
    "unproved",
    record.kind === "match" ? "rules_unchecked" : "pairings_unchecked",
  );
  const told = [...findings, ...(record.isWhole ? [left] : [])].map((finding) => tell(finding, record));
  return [findingLists(told), !record.isWhole && h("p", t.afterBreak)];
}

/** @param {Examined} record */
function titleOf({ kind, title, people }) {
  const sides = ["red", "blue"].map((side) =>
    listOf(people.filter((each) => each.side === side).map(nameOf)),
  );
  const named = title ?? (sides.every(Boolean) ? t.versus(...sides) : null);
  return kind === "tournament" ? t.tournament(named) : (named ?? t.match);
}
