// @ts-check
// Says so whenever play or a ruling is taken back, whoever did it, so that no undo passes unseen.

/** @import { Timeline } from "./timeline.js" */

import { toast } from "../lib/components.js";
import { h } from "../lib/dom.js";
import t from "./strings.js";
import { followUndoing } from "./undoing.js";

/** @param {Timeline} timeline */
export function announceUndoing(timeline) {
  followUndoing(timeline, ({ voided: [first, ...others], told }) =>
    toast(
      "official",
      first && h("p", h("b", t.undone(first.text, others.length))),
      told.map(({ text }) => h("p", text)),
    ),
  );
}
