// What a referee can do about a case: uphold or dismiss its dispute, rewind, or correct.

import { reasonField } from "../declare/reason.js";
import { actionForm } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { h } from "../lib/dom.js";
import { withToken } from "../lib/tokens.js";
import { openRuling, rule } from "./forms.js";
import { KINDS } from "./kinds.js";
import { GROUPS } from "./menu.js";
import t from "./strings/evidence.js";
import forms from "./strings/forms.js";

const REMEDIES = [...GROUPS.corrections, "result"];

/** Nothing, if the reader is no referee or there is nothing to rule on. */
export function verdictForm(feed, file, onRuled) {
  const { timeline } = feed;
  const dispute = file.dispute && !file.dispute.verdict ? file.dispute.seq : undefined;
  const rewind = rewindFor(timeline, file);
  if (feed.overview.role !== "referee" || !(dispute || rewind)) return null;
  const ruling = { dispute };
  const action = (label, parts, look) => ({
    label,
    look,
    run: () => rule(feed, { ...ruling, ...parts }).then(onRuled),
  });
  const form = actionForm(
    [reasonField(ruling, forms.reason, { lines: 2 }), rewind && cost(timeline, rewind.to)],
    rewind && action(dispute ? t.upholdAndRewind : rewind.label, { rewind_to: rewind.to }),
    dispute && action(t.uphold, { verdict: "upheld" }, ""),
    dispute && action(t.dismiss, { verdict: "dismissed" }, ""),
  );
  const amend = h(
    "a.small",
    { href: withToken(`${feed.path}/table?amend=${file.seq}`, feed.api.token) },
    t.amendAtTheTable,
  );
  const mayAmend = timeline.setup.dice === "table" && file.rewind_to && rewind;
  return h(".verdict.stack", form, dispute && remedies(feed, file, ruling, onRuled), mayAmend && amend);
}

/** `{ to, label }`, unless a rewind has voided it already. A ruling is undone by rewinding to before it. */
function rewindFor(timeline, { seq, rewind_to, events }) {
  if (rewind_to) return timeline.isVoided(events[0].seq) ? null : { to: rewind_to, label: t.rewind };
  const { first } = timeline.commitOf(seq);
  return canBeUndone(timeline, first) ? { to: first - 1, label: undoLabel(timeline, first) } : null;
}

/** Whether the ruling at `seq` changed the game, and still stands. */
export function canBeUndone(timeline, seq) {
  const { first, last } = timeline.commitOf(seq);
  if (timeline.frame(first).type !== "ruled") return false;
  // A start can't be taken back, but a forfeit that came before it can.
  if (timeline.latest.phase && !timeline.stateAt(first - 1).phase) return false;
  return timeline.frames(first, last).some((frame) => !frame.lasting && !timeline.isVoided(frame.seq));
}

export const undoLabel = (timeline, seq) =>
  timeline.frame(seq).data.rewind_to ? t.undoRewind : t.undoRuling;

/** Says how much play a rewind would void, and keeps up as more is played. */
function cost(timeline, to) {
  const element = h("p.small.muted");
  const stands = ({ seq, type }) => ["declared", "redeclared"].includes(type) && !timeline.isVoided(seq);
  let wasShown = false;
  const stop = timeline.watch(() => {
    if (wasShown && !element.isConnected) return stop();
    wasShown = true;
    element.textContent = t.rewindCost(to, timeline.frames(to + 1, timeline.head).filter(stands).length);
  });
  return element;
}

function remedies(feed, { events }, ruling, onRuled) {
  const { setup, latest: state } = feed.timeline;
  const offered = REMEDIES.filter((name) => KINDS[name].offered?.({ setup, state }) ?? true);
  const remedy = {};
  const choices = offered.map((name) => [name, forms.kinds[name][0]]);
  const { unit, target } = events[0].data;
  async function onclick() {
    if (await openRuling(feed, remedy.kind, { ...ruling, unit: target ?? unit })) onRuled?.();
  }
  const open = h("button", { type: "button", onclick }, t.openRemedy);
  return h(".row.remedy", fieldsOf(remedy).choice("kind", t.orCorrect, choices), open);
}
