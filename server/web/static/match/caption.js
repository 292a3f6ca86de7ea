// What has just happened, in words and dice, under the board.

import { fill, h } from "../lib/dom.js";
import { dice } from "./dice.js";
import { flagBadge, voidedBadge } from "./flags.js";
import t from "./strings.js";

export function createCaption(timeline) {
  const element = h(".caption", { "aria-live": "polite" });
  timeline.watch(() => {
    const frames = timeline.frames(timeline.commitOf(timeline.seq).first, timeline.seq);
    const prominent = frames.filter((frame) => frame.prominent);
    const told = prominent.length ? prominent : frames.slice(-1);
    const rolls = told.filter(({ type }) => type === "dice_rolled");
    const words = h(
      "p",
      timeline.isVoided(timeline.seq) && [voidedBadge(), " "],
      flagBadge(frames),
      gist(told)
        .map(({ text }) => text)
        .join(t.betweenSentences),
    );
    fill(
      element,
      words,
      h(
        ".rolls",
        rolls.slice(-4).map(({ data }) => dice(data.faces)),
      ),
    );
  });
  return { element };
}

/** How it began and how it came out. The log has the arithmetic between. */
function gist(frames) {
  const [first, ...rest] = frames.filter((frame) => frame.type !== "dice_rolled" || frame === frames.at(-1));
  return [first, ...rest.slice(-2)];
}
