// The outbox, on screen: what has yet to be sent, and what can be done about an entry that was refused.

import { notice, problemNotice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { dice } from "../../match/dice.js";
import { isNews } from "./buttons.js";
import t from "./strings.js";

export function createWaiting(composer) {
  const { outbox, feed } = composer;
  const element = h("section.waiting.panel", { "aria-label": t.waiting });
  composer.watch(() => {
    const { items, obstacle } = outbox;
    const isCutOff = items.length > 0 && feed.status === "offline";
    const refusal = items[0]?.refusal;
    if (!isNews(element, [items.map(({ id, revision }) => [id, revision]), obstacle?.message, isCutOff]))
      return;
    element.hidden = !(refusal || obstacle || isCutOff || items.length > 1);
    const lines = items.map(({ text, draft }) => h("li", text, " ", dice(draft?.declaration.dice ?? [])));
    fill(
      element,
      h("h2.eyebrow", t.notSent(items.length)),
      refusal
        ? [problemNotice(refusal), h("p.small", t.heldUp), remedies(composer, items[0])]
        : stalled(obstacle, isCutOff),
      h("ol.plain", { class: refusal && "refused" }, lines),
    );
  });
  return element;
}

function stalled(obstacle, isCutOff) {
  if (obstacle && !obstacle.isUncertain) return problemNotice(obstacle);
  return (obstacle || isCutOff) && notice("warn", t.keptHere(obstacle?.outage));
}

function remedies(composer, item) {
  const { id, draft, refusal, ruling } = item;
  const button = (label, act) => h("button.small", { onclick: () => composer.inputs.tap(act) }, label);
  const retry = (changes) => composer.outbox.revise(item, { ...changes, refusal: null, phase: null });
  const waive = [...(draft?.declaration.waive ?? []), refusal.rule];
  return h(
    ".row",
    refusal.waivable &&
      button(t.waive, () => retry({ draft: { ...draft, declaration: { ...draft.declaration, waive } } })),
    draft && button(t.change, () => composer.start({ ...draft, replaces: id })),
    !ruling && button(t.enterBefore, () => composer.start({ before: id })),
    !ruling && button(t.tryAgain, retry),
    button(t.discard, () => composer.outbox.revise(item, null)),
  );
}
