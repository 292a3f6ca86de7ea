// @ts-check
// Says so whenever play is taken back, whoever did it, so that no undo passes unseen.

/** @import { Frame } from "server" */
/** @import { Timeline } from "./timeline.js" */

import { toast } from "../lib/components.js";
import { h } from "../lib/dom.js";
import t from "./strings.js";

/** @param {Frame} frame */
const isEntry = ({ type }) => type === "declared" || type === "redeclared";

/** @param {Timeline} timeline */
export function announceUndoing(timeline) {
  let seen = timeline.head;
  /** @returns {Frame[]} */
  const entries = () =>
    timeline.frames(1, seen).filter((frame) => isEntry(frame) && !timeline.isVoided(frame.seq));
  let standing = entries();
  timeline.watch(() => {
    /** @type {Frame[]} */
    const news = timeline.frames(seen + 1, timeline.head);
    const rewind = news.findLast(({ voids }) => voids);
    seen = timeline.head;
    standing.push(...news.filter(isEntry));
    if (!rewind) return;
    const [first, ...others] = standing.filter(({ seq }) => timeline.isVoided(seq));
    standing = entries();
    // An amendment enters again most of what it voids.
    const isAmendment = news.some(({ type }) => type === "redeclared");
    toast(
      "official",
      first && !isAmendment && h("p", h("b", t.undone(first.text, others.length))),
      rewind.text,
    );
  });
}
