// What an entry or an amendment would come to, as the server has worked it out.

import { oddsInFull } from "../../declare/odds.js";
import { notice, ruleLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { changesTable } from "../../ruling/changes.js";
import t from "./strings.js";

export function forecast({ advice, state }) {
  const isRolled = advice?.events?.some(({ type }) => type === "dice_rolled");
  return [story(advice?.events), !isRolled && advice?.checks && oddsInFull(state, advice.checks)];
}

export function reviewOf({ draft, feed }) {
  const { events, again, misfits, state } = draft.review;
  const dropped = misfits.map(({ text, detail, rule }) =>
    h("li", h("b", text), h("br"), detail, " ", ruleLink(rule)),
  );
  return [
    misfits.length > 0 && notice("warn", h("p", t.noLongerFit(misfits.length)), h("ul.misfits", dropped)),
    story(events),
    h("p.muted", t.enteredAgain(again)),
    changesTable(feed.timeline.latest, state),
  ];
}

function story(events = []) {
  const told = events.filter(({ prominent }) => prominent).map(({ text }) => h("li", text));
  return told.length > 0 && h("ol.story.plain", told);
}
