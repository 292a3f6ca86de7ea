// What has just happened, in words and dice, under the board.

import { fill, h } from "../lib/dom.js";
import { dice } from "./dice.js";
import { flagBadge, voidedBadge } from "./flags.js";
import { subjectOf } from "./reading.js";
import t from "./strings.js";

// These say who made an entry, or how its rolls were come by, and nothing of what happened.
const ASIDES = [
  "signed",
  "link_used",
  "key_claimed",
  "signer_differs",
  "roll_awaited",
  "share_given",
  "timers_set",
  "modifier_added",
];
const DICE = ["dice_revealed", "dice_committed", "clock_started", "clock_stopped"];

export function createCaption(timeline) {
  const element = h(".caption", { "aria-live": "polite" });
  const isJoint = timeline.setup.dice === "joint";
  timeline.watch(() => {
    const commit = timeline.commitOf(timeline.seq);
    const frames = timeline.frames(commit.first, timeline.seq);
    const story = [subjectOf(timeline, commit), ...frames.slice(1)].filter(
      ({ type }) => !ASIDES.includes(type) && !(isJoint && DICE.includes(type)),
    );
    const prominent = story.filter((frame) => frame.prominent);
    const told = prominent.length ? prominent : story.slice(-1);
    const rolls = told.filter(({ type }) => type === "dice_rolled");
    const words = h(
      "p",
      timeline.isVoided(timeline.seq) && [voidedBadge(), " "],
      flagBadge(frames),
      // Two missiles that fare alike are told in the same words.
      [...new Set(gist(told).map(({ text }) => text))].join(t.betweenSentences),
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

/** How it began, what is left to the referee, and how it came out. The log has the arithmetic between. */
function gist(frames) {
  const isNews = ({ type, data }) =>
    type !== "dice_rolled" && !(type === "declared" && data.type === "decline");
  const [first, ...rest] = frames.filter((frame) => isNews(frame) || frame === frames.at(-1));
  return [first, ...rest.filter(({ type }, index) => index >= rest.length - 2 || type === "result_referred")];
}
