// @ts-check
// All that a ruling would change, as the server has previewed it.

/** @import { Misfit, StandingEntry, State } from "server" */
/** @import { Timeline } from "../match/timeline.js" */
/** @import { Forecast } from "./proposal.js" */

import { notice, ruleLink } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { dice } from "../match/dice.js";
import { changesTable } from "./changes.js";
import { goesBack } from "./proposal.js";
import t from "./strings/effects.js";

/** @typedef {Pick<StandingEntry, "text" | "declaration">} Line */

/**
 * @param {Timeline} timeline
 * @param {Forecast} forecast
 * @returns {HTMLElement}
 */
export function effectsOf(timeline, { parts, misfits, preview }) {
  const { seq, state, refusal, events = [], removed = [], added = [], voids = [] } = preview;
  if (!state) return h("p.muted", t.refused, refusal?.detail, refusal?.rule && [" ", ruleLink(refusal.rule)]);
  /** @type {State} */
  const before = timeline.stateAt(seq) ?? timeline.latest;
  const voided = state.ledger.rulings?.filter((ruling) => voids.includes(ruling.seq)) ?? [];
  const gone = removed.filter((entry) => !misfits.some((misfit) => misfit.seq === entry.seq));
  const rewound = events.findIndex(({ type }) => type === "rewound");
  const [direct, again] = rewound < 0 ? [events, []] : [events.slice(0, rewound), events.slice(rewound)];
  const story = direct.filter(({ type, prominent }) => prominent && !TOLD_OTHERWISE.includes(type));
  const entered = again.filter(({ type }) => type === "redeclared" || type === "corrected");
  const kept = entered.length - added.filter((entry) => entry.seq > seq).length;
  const abandoned = events.find(({ type }) => type === "roll_abandoned");
  return h(
    ".effects.stack",
    abandoned && notice("warn", t.waitingVoided, " ", abandoned.text),
    misfits.length > 0 && notice("warn", t.noLongerFit(misfits.length), h("ul.misfits", misfits.map(misfit))),
    listed(
      t.voidedRulings,
      voided.map(({ reason }) => ({ text: reason })),
    ),
    listed(t.voidedEntries, gone),
    goesBack(parts) && listed(t.enteredEntries, added),
    story.length > 0 && h("ul.plain.small", story.map(item)),
    kept > 0 && h("p.small", parts.keep_roster ? t.rosterKept(kept) : t.enteredAgain(kept)),
    before.ledger.commitment?.seed && !state.result && h("p.small", t.newDice),
    changesTable(before, state),
  );
}

const TOLD_OTHERWISE = [
  "ruled",
  "ruling_taken_back",
  "dispute_settled",
  "dispute_reopened",
  "roll_abandoned",
];

/** @param {Line} line */
const item = ({ text, declaration }) => h("li", text, declaration?.dice && [" ", dice(declaration.dice)]);

/** @param {Misfit} misfit */
const misfit = ({ text, detail, rule }) => h("li", h("b", text), h("br"), detail, " ", ruleLink(rule));

/**
 * @param {(count: number) => string} title
 * @param {Line[]} lines
 */
function listed(title, lines) {
  return lines.length > 0 && h(".small", h("b", title(lines.length)), h("ul.listed", lines.map(item)));
}
