// The rulings made so far, latest first.

import { entry, entryList } from "../forms/entries.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { timeOfDay } from "../lib/language.js";
import { personName } from "../match/reading.js";
import match from "../match/strings.js";
import { caseButton, openCase } from "./case.js";
import t from "./strings/evidence.js";
import { canBeUndone, undoLabel } from "./verdict.js";

const MOST_SENTENCES = 3;

export function createPastRulings(feed) {
  const { timeline } = feed;
  const element = h("div");
  let known = null;

  function row({ seq, by, reason }) {
    const effects = timeline
      .frames(seq + 1, timeline.commitOf(seq).last)
      .filter(({ prominent }) => prominent);
    const facts = [timeOfDay(timeline.frame(seq).at), personName(timeline.latest, by)];
    const said = effects.slice(0, MOST_SENTENCES).map(({ text }) => text);
    const onclick = () => openCase(feed, seq);
    const undo = h("button.small", { type: "button", onclick }, icon("undo"), undoLabel(timeline, seq));
    const mayUndo = feed.overview.role === "referee" && canBeUndone(timeline, seq);
    return entry(
      reason,
      [...facts, said.join(match.betweenSentences)],
      mayUndo ? undo : caseButton(feed, { seq }),
    );
  }

  timeline.watch(() => {
    if (known === timeline.latest.ledger.rulings) return;
    known = timeline.latest.ledger.rulings;
    fill(element, entryList(known.map(row).reverse(), t.noRulings));
  });
  return { element };
}
