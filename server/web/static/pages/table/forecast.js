// What an entry, an amendment or an undo would come to, as the server has worked it out.

import { oddsInFull } from "../../declare/odds.js";
import { h } from "../../lib/dom.js";
import { effectsUnderReview } from "./steps/reviewing.js";

export function forecast({ advice, state }) {
  const isRolled = advice?.events?.some(({ type }) => type === "dice_rolled");
  return [story(advice?.events), !isRolled && advice?.checks && oddsInFull(state, advice.checks)];
}

export function reviewOf(composer) {
  return [story(composer.draft.review.events), effectsUnderReview(composer)];
}

function story(events = []) {
  const told = events.filter(({ prominent }) => prominent).map(({ text }) => h("li", text));
  return told.length > 0 && h("ol.story.plain", told);
}
