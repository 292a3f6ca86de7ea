// The rulings made so far, latest first.

import { entry, entryList } from "../forms/entries.js";
import { effectsAmong } from "../hearing/pleas.js";
import { problemNotice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { timeOfDay } from "../lib/language.js";
import common from "../lib/strings.js";
import { voidedBadge } from "../match/flags.js";
import { personName } from "../match/reading.js";
import match from "../match/strings.js";
import { caseButton, openCase } from "./case.js";
import t from "./strings/evidence.js";
import { undoLabel } from "./verdict.js";

const MOST_SENTENCES = 3;

export function createPastRulings(feed) {
  const { timeline } = feed;
  const element = h("div");
  let known = null;

  function row({ seq, by, reason, voided, undo }) {
    const effects = effectsAmong(timeline.frames(seq + 1, timeline.commitOf(seq).last));
    const facts = [timeOfDay(timeline.frame(seq).at), personName(timeline.latest, by)];
    const said = effects.slice(0, MOST_SENTENCES);
    const onclick = () => openCase(feed, seq, { toRule: true });
    const button = h("button.small", { type: "button", onclick }, icon("undo"), undoLabel(timeline, seq));
    return entry(
      voided ? [h("s", reason), " ", voidedBadge()] : reason,
      [...facts, said.join(match.betweenSentences)],
      undo && feed.overview.role === "referee" ? button : caseButton(feed, { seq }),
    );
  }

  async function load() {
    const asked = known;
    const content = await feed.api.get(`${feed.path}/rulings`).then(
      ({ rulings }) => entryList(rulings.filter(({ seq }) => seq <= timeline.head).map(row), t.noRulings),
      (problem) => [problemNotice(problem), h("p", h("button", { onclick: load }, common.tryAgain))],
    );
    if (asked === known) fill(element, content);
  }

  timeline.watch(() => {
    if (known === timeline.latest.ledger.rulings) return;
    known = timeline.latest.ledger.rulings;
    load();
  });
  return { element };
}
