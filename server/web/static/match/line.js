// One event in the log. Opened, it shows its arithmetic, its rule and its place in the record.

import { badge, problemNotice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { timeOfDay } from "../lib/language.js";
import terms from "../lib/terms.js";
import { dice } from "./dice.js";
import { flagBadge } from "./flags.js";
import { factorName, personName, signed } from "./reading.js";
import { allArticles, clauses } from "./rules.js";
import t from "./strings.js";

const WEIGHTY = ["unit_knocked_out", "carrier_damaged", "part_wrecked", "result_referred", "match_ended"];

/** The disputes that challenge an event. */
export function casesAbout(timeline, seq) {
  return timeline.latest.ledger.disputes.filter(({ dispute }) => dispute.seq === seq);
}

/** `actions(frame)` are the page's own buttons for the event. */
export function logLine(timeline, frame, actions) {
  const { seq, type, data, text } = frame;
  const voided = timeline.isVoided(seq);
  const summary = h(
    "summary",
    type === "dice_rolled" && dice(data.faces),
    h(
      "span.words",
      flagBadge([frame]),
      type === "result_referred" && [badge("official", icon("gavel"), t.referee), " "],
      h(voided ? "s" : "span", text),
      casesAbout(timeline, seq).map((raised) => [" ", caseBadge(raised)]),
    ),
    h("span.seq", seq),
  );
  const kinds = [
    type === "dice_rolled" && "roll",
    WEIGHTY.includes(type) && "weighty",
    !frame.prominent && "minor",
  ];
  const line = h("details.line", { name: "line", class: kinds, "data-seq": seq }, summary);
  line.addEventListener("toggle", () => line.append(particulars(timeline, frame, actions)), { once: true });
  return line;
}

function caseBadge({ verdict }) {
  return badge("warn", icon("flag"), verdict ? t.disputedAnd(terms.verdict[verdict]) : t.disputed);
}

function particulars(timeline, frame, actions) {
  const { seq, at, by, hash, data, rule } = frame;
  const author = by === "system" ? null : personName(timeline.stateAt(seq), by);
  const origin = [t.event(seq), timeOfDay(at), author].filter(Boolean).join(" · ");
  return h(
    ".particulars",
    data.modifiers?.length > 0 && arithmetic(frame),
    rule && article(rule, timeline.latest.rules),
    h(
      "p.row.spread.muted",
      h("span", origin, " · ", h("code", { title: hash }, hash.slice(0, 8))),
      actions(frame),
    ),
  );
}

function arithmetic({ type, data }) {
  const row = (name, value, kind) => h("div", { class: kind }, h("dt", name), h("dd", value));
  const isRoll = type === "dice_rolled";
  const rolled = isRoll && data.faces.reduce((sum, face) => sum + face);
  return h(
    "dl.arithmetic",
    data.modifiers.map((modifier, index) => row(factorName(modifier), signed(modifier.value, index))),
    row(isRoll ? t.needs : t.damage, signed(isRoll ? data.target : data.damage), "total"),
    isRoll && row(data.success ? t.rolledSuccess : t.rolledFailure, rolled),
  );
}

function article(id, version) {
  const place = h(".article");
  allArticles(version).then(
    (articles) => {
      const found = articles.find((one) => one.id === id);
      const text = found ? clauses(found) : h("p.muted", t.unknownRules(version));
      fill(place, h("h4", found?.title, " ", h("code.muted", id)), text);
    },
    (problem) => fill(place, problemNotice(problem)),
  );
  return place;
}
