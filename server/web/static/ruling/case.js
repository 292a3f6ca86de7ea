// The case file on an event or a dispute: the evidence, and then the ruling.

import { Problem } from "../lib/api.js";
import { badge, notice, openDialog, problemNotice, ruleLink } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import common from "../lib/strings.js";
import terms from "../lib/terms.js";
import { dice } from "../match/dice.js";
import { voidedBadge } from "../match/flags.js";
import { personName } from "../match/reading.js";
import { clauses, standingBadge } from "../match/rules.js";
import { changesTable } from "./changes.js";
import t from "./strings/evidence.js";
import { createVerdict } from "./verdict.js";

const FINDINGS = { verified: ["good", "check"], unchecked: [null, "info"], failed: ["bad", "alert"] };

/** For `createLog`'s `actions`. */
export function caseButton(feed, { seq }) {
  return h("button.small", { type: "button", onclick: () => openCase(feed, seq) }, icon("gavel"), t.caseFile);
}

export function openCase(feed, seq) {
  const shown = new AbortController();
  const dialog = openDialog(
    t.caseOn(seq),
    caseFile(feed, seq, shown.signal, () => dialog.close()),
  );
  dialog.classList.add("broad");
  dialog.addEventListener("close", () => shown.abort());
}

/** Fills itself in when the server answers, and again after any ruling, until `signal` aborts. */
export function caseFile(feed, seq, signal, onRuled) {
  const { timeline } = feed;
  const facts = h(".stack", h("p.empty", t.loading));
  const verdict = createVerdict(feed, { onRuled, onStale: load, signal });
  const again = h("button", { type: "button", onclick: load }, common.tryAgain);
  let [rulings, loads, drawn] = [null, 0, null];

  async function load() {
    const mine = ++loads;
    try {
      const file = await feed.api.get(`${feed.path}/cases/${seq}`);
      if (mine !== loads || signal.aborted) return;
      if (drawn !== JSON.stringify(file)) fill(facts, evidence(timeline, file));
      drawn = JSON.stringify(file);
      await verdict.show(file);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (!drawn) fill(facts, problemNotice(problem), h("p", again));
    }
  }

  const stop = timeline.watch(() => {
    if (rulings === timeline.latest.ledger.rulings) return;
    rulings = timeline.latest.ledger.rulings;
    load();
  });
  signal.addEventListener("abort", stop);
  return h("section.case.stack", { "aria-label": t.caseFile }, facts, verdict.element);
}

function evidence(timeline, file) {
  const section = (title, ...content) => h("section", h("h3.eyebrow", title), content);
  const lines = file.narration.map((line, index) => eventLine(line, file.events[index], file.seq));
  return [
    file.dispute && complaint(timeline.latest, file.dispute),
    file.refused && retrial(file.refused),
    section(t.whatHappened, h("ol.plain.happened", lines)),
    h(
      ".columns",
      section(t.whatChanged, changesTable(file.before, file.after)),
      h(
        ".stack",
        section(t.audit, h("ul.plain.findings", file.audit.map(finding))),
        file.rules.length > 0 &&
          section(
            t.rules,
            file.rules.map((rule) => article(rule, file)),
          ),
      ),
    ),
  ];
}

function complaint(state, { by, dispute, verdict }) {
  const who = t.disputes(personName(state, by), dispute.seq);
  const caption = h(
    "figcaption.row.small",
    icon("flag"),
    who,
    verdict && badge("official", terms.verdict[verdict]),
  );
  return h("figure.complaint", caption, h("blockquote", dispute.reason));
}

function retrial({ declaration, rule, refusal }) {
  const outcome = rule ? [t.refusedAgain, " ", refusal, " ", ruleLink(rule)] : t.allowedNow;
  return notice(rule ? null : "warn", h("p", t.quoted, " ", h("b", declaration)), h("p", outcome));
}

function eventLine({ seq, text, voided }, { data }, subject) {
  return h(
    "li",
    { "aria-current": seq === subject && "true" },
    h("span.muted.small", seq),
    h(voided ? "s" : "span", text),
    h("span.row", voided && voidedBadge(), data.faces && dice(data.faces)),
  );
}

function finding({ status, text }) {
  const [tone, mark] = FINDINGS[status];
  return h("li.small", badge(tone, icon(mark), t.findings[status]), " ", text);
}

/** The rule of the event in question is unfolded. */
function article(rule, { seq, narration, refused }) {
  const inQuestion = refused?.rule ?? narration.find((line) => line.seq === seq).rule;
  const summary = h("summary", rule.title, " ", standingBadge(rule.standing));
  return h(
    "details.small",
    { open: rule.id === inQuestion },
    summary,
    clauses(rule),
    h("p", ruleLink(rule.id)),
  );
}
