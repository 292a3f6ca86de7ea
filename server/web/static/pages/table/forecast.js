// What an entry or an amendment would come to, as the server has worked it out.

import { oddsInFull } from "../../declare/odds.js";
import { notice, resultInWords, ruleLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { healthOf, own } from "../../match/reading.js";
import { pieceLabel } from "./describe.js";
import t from "./strings.js";

export function forecast({ advice, state }) {
  const isRolled = advice?.events?.some(({ type }) => type === "dice_rolled");
  return [story(advice?.events), !isRolled && advice?.checks && oddsInFull(state, advice.checks)];
}

export function reviewOf({ draft, feed }) {
  const { events, again, misfits, state } = draft.review;
  const changes = changesBetween(feed.timeline.latest, state).map((change) => h("li", change));
  const dropped = misfits.map(({ text, detail, rule }) =>
    h("li", h("b", text), h("br"), detail, " ", ruleLink(rule)),
  );
  return [
    misfits.length > 0 && notice("warn", h("p", t.noLongerFit(misfits.length)), h("ul.misfits", dropped)),
    story(events),
    h("p.muted", t.enteredAgain(again)),
    changes.length ? h("ul.changes.plain", changes) : h("p", t.noHealthChanges),
  ];
}

function story(events = []) {
  const told = events.filter(({ prominent }) => prominent).map(({ text }) => h("li", text));
  return told.length > 0 && h("ol.story.plain", told);
}

function changesBetween(now, then) {
  const change = (name, from, to) => from !== to && [`${name}${t.colon}${from} → `, h("b", to)];
  const health = (unit) => (!unit ? "–" : unit.out ? t.out : healthOf(unit)[0]);
  const result = (state) => (state.result ? resultInWords(state.result) : "–");
  return [
    ...Object.values(now.carriers).map(({ id, side, hp }) =>
      change(pieceLabel(now, id), hp, then.carriers[side].hp),
    ),
    ...Object.values(now.units).map((unit) =>
      change(pieceLabel(now, unit.id), health(unit), health(own(then.units, unit.id))),
    ),
    change(t.result, result(now), result(then)),
  ].filter(Boolean);
}
