// A match's open disputes, with the case file on the one in hand.

import { appealBadge } from "../hearing/pleas.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDisputes, personName } from "../match/reading.js";
import { caseFile } from "./case.js";
import t from "./strings/evidence.js";

/** It starts on the dispute at `wanted`, or else the oldest. */
export function createDisputes(feed, wanted = null) {
  const { timeline } = feed;
  const picker = h(".row");
  const file = h(".stack");
  const element = h("section.disputes.panel.stack", { tabindex: -1 }, picker, file);
  let [known, inHand, shown] = [null, undefined, null];

  function show(seq) {
    const open = openDisputes(timeline.latest);
    const chosen = (open.find((one) => one.seq === seq) ?? open[0])?.seq ?? null;
    const hadFocus = picker.contains(document.activeElement);
    fill(
      picker,
      h("h2", t.openDisputes(open.length)),
      open.length > 1 && open.map((one) => button(one, chosen)),
    );
    if (hadFocus) picker.querySelector("[aria-pressed=true]")?.focus();
    // A new dispute mustn't wipe a reason that is half typed.
    if (chosen === inHand) return;
    inHand = chosen;
    // The form that had the focus is about to go.
    if (file.contains(document.activeElement)) element.focus();
    shown?.abort();
    shown = new AbortController();
    fill(file, chosen ? caseFile(feed, chosen, shown.signal) : h("p.muted", t.noDisputes));
  }

  function button({ seq, by, dispute }, chosen) {
    const attributes = { type: "button", "aria-pressed": seq === chosen, onclick: () => show(seq) };
    return h(
      "button.small",
      attributes,
      dispute.appeal ? appealBadge() : icon("flag"),
      `${personName(timeline.latest, by)} · ${dispute.seq}`,
    );
  }

  timeline.watch(() => {
    if (known === timeline.latest.ledger.disputes) return;
    known = timeline.latest.ledger.disputes;
    show(inHand ?? wanted);
  });
  return { element };
}
