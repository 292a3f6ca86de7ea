// The case file on an event or a dispute: the evidence, and then the ruling.

import { caseLink, createPleas } from "../hearing/pleas.js";
import hearing from "../hearing/strings.js";
import { Problem } from "../lib/api.js";
import { notice, openDialog, problemNotice, ruleLink } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { listOf } from "../lib/language.js";
import common from "../lib/strings.js";
import { dice } from "../match/dice.js";
import { voidedBadge } from "../match/flags.js";
import { personName } from "../match/reading.js";
import { clauses, standingBadge } from "../match/rules.js";
import { changesTable } from "./changes.js";
import { fetchCase, findingList, signerForm } from "./findings.js";
import t from "./strings/evidence.js";
import proofs from "./strings/proofs.js";
import { createVerdict } from "./verdict.js";

// The findings sum these up.
const PROOF_EVENTS = [
  "signed",
  "key_claimed",
  "roll_awaited",
  "share_given",
  "dice_revealed",
  "dice_committed",
];

/** For `createLog`'s `actions`. */
export function caseButton(feed, { seq }) {
  return h("button.small", { type: "button", onclick: () => openCase(feed, seq) }, icon("gavel"), t.caseFile);
}

/** `toRule` is for a referee who has chosen what to do already, and so starts at the form. */
export function openCase(feed, seq, { toRule = false } = {}) {
  const shown = new AbortController();
  const dialog = openDialog(
    t.caseOn(seq),
    caseFile(feed, seq, shown.signal, () => dialog.close(), toRule),
  );
  dialog.classList.add("broad");
  dialog.addEventListener("close", () => shown.abort());
}

/** Fills itself in when the server answers, and again after any ruling, until `signal` aborts. */
export function caseFile(feed, seq, signal, onRuled, toRule = false) {
  const { timeline } = feed;
  const facts = h(".stack", h("p.empty", t.loading));
  const verdict = createVerdict(feed, { onRuled, onStale: load, signal });
  const again = h("button", { type: "button", onclick: load }, common.tryAgain);
  let [rulings, loads, drawn] = [null, 0, null];

  async function load() {
    const mine = ++loads;
    try {
      const file = await fetchCase(feed, seq);
      if (mine !== loads || signal.aborted) return;
      if (drawn !== JSON.stringify(file))
        fill(facts, appealNotice(timeline, file), authorship(file), evidence(file));
      drawn = JSON.stringify(file);
      await verdict.show(file);
      if (toRule) verdict.element.scrollIntoView({ block: "end" });
      toRule = false;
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
  const tools = h(".stack.case-tools", signerForm(feed, load), h("div", caseLink(feed, seq)));
  const parts = [createPleas(feed, seq, signal), facts, verdict.element, tools];
  return h("section.case.stack", { "aria-label": t.caseFile }, parts);
}

/** Whether the entry came from its author's own device. It goes first, as all else rests on it. */
export function authorship({ audit }) {
  const findings = audit.filter(isOfAuthors);
  return findings.length > 0 && section(proofs.whoEntered, findingList(findings));
}

export function appealNotice({ latest }, { dispute, deciders }) {
  const names = listOf(deciders.map((id) => personName(latest, id)));
  return dispute?.dispute.appeal && !dispute.verdict && notice("official", hearing.decidedBy(names));
}

/** `inFull` is for paper: every rule is unfolded, and the events that only make up a proof are listed too. */
export function evidence(file, { inFull = false } = {}) {
  const isListed = (event) => inFull || event.seq === file.seq || !isOnlyProof(event);
  const lines = file.events.map(
    (event, index) => isListed(event) && eventLine(file.narration[index], event, file.seq),
  );
  const rules = file.rules.map((rule) => article(rule, file, inFull));
  return [
    file.refused && retrial(file.refused),
    section(t.whatHappened, h("ol.plain.happened", lines)),
    h(
      ".columns",
      section(t.whatChanged, changesTable(file.before, file.after)),
      h(
        ".stack",
        section(t.audit, findingList(file.audit.filter((finding) => !isOfAuthors(finding)))),
        rules.length > 0 && section(t.rules, rules),
      ),
    ),
  ];
}

const isOnlyProof = ({ type, data }) => PROOF_EVENTS.includes(type) || data.declaration?.type === "share";
const isOfAuthors = ({ aspect }) => aspect === "authors";
const section = (title, ...content) => h("section", h("h3.eyebrow", title), content);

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

/** The rule of the event in question is unfolded. */
function article(rule, { seq, narration, refused }, unfolded) {
  const inQuestion = refused?.rule ?? narration.find((line) => line.seq === seq).rule;
  const summary = h("summary", rule.title, " ", standingBadge(rule.standing));
  return h(
    "details.small",
    { open: unfolded || rule.id === inQuestion },
    summary,
    clauses(rule),
    h("p", ruleLink(rule.id)),
  );
}
