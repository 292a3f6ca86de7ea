// @ts-check
// The organiser's own texts that tables have given, and that wait for a referee.

/** @import { Unit } from "server" */

import { entry, entryList } from "../forms/entries.js";
import { fill, h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import { unitName } from "../match/reading.js";
import { openRuling } from "./forms.js";
import t from "./strings/forms.js";

/** @param {any} feed */
export function referredResults(feed) {
  const element = h("section.referred.panel.stack");
  let drawnFor = "";

  /** @param {Unit} unit */
  const rows = (unit) =>
    (unit.referred ?? []).map((text) => {
      const onclick = () =>
        openRuling(feed, "clear_result", /** @type {any} */ ({ unit: unit.id, text: JSON.stringify(text) }));
      const button = h("button", { type: "button", onclick }, t.kinds.clear_result[0]);
      return entry(unitName(unit), [nameOf({ name: text })], button);
    });

  feed.timeline.watch(() => {
    /** @type {Unit[]} */
    const units = Object.values(feed.timeline.latest.units).filter(({ referred }) => referred.length);
    const now = JSON.stringify(units.map(({ id, referred }) => [id, referred]));
    if (now === drawnFor) return;
    drawnFor = now;
    element.hidden = !units.length;
    fill(element, h("h2", t.toApply), entryList(units.flatMap(rows), ""));
  });
  return element;
}
