// Chances, and the rolls behind them.

import { h } from "../lib/dom.js";
import terms from "../lib/terms.js";
import { pieceName } from "./names.js";
import t from "./strings.js";

export const share = ({ numerator, denominator }) => numerator / denominator;
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** Never rounded to a certainty that it isn't. */
export function percent(chance) {
  const exact = 100 * share(chance);
  return `${exact > 0 && exact < 100 ? Math.min(Math.max(Math.round(exact), 1), 99) : exact}%`;
}

/** The likeliest hit, or with nobody to hit, the likeliest success. Undefined if nothing is checked. */
export function bestChance(checks = []) {
  const chances = checks.flatMap((check) => check.victims ?? check).map(({ chance }) => chance);
  return chances.sort((a, b) => share(b) - share(a))[0];
}

/** Each check: what it needs and why, and the chance against each victim. */
export function oddsInFull(state, checks = []) {
  const victim = ({ target, chance, evasion }) =>
    row(chance, t.toHit(pieceName(state, target)), evasion && t.evadesOn(evasion.target));
  const odds = ({ roll, chance, victims }) => [
    victims?.map(victim) ?? row(chance, t.toSucceed),
    h("p.muted.small", t.needs(roll.target, roll.count), roll.modifiers && t.because(sum(roll.modifiers))),
  ];
  return h(".odds", checks.map(odds));
}

function row(chance, words, remark) {
  return h("p", h("b.chance", percent(chance)), " ", words, remark && h("span.muted.small", ` · ${remark}`));
}

function sum(modifiers) {
  const term = ({ name, value }, index) => `${terms.factor[name]} ${index ? signed(value) : value}`;
  return modifiers.map(term).join(t.comma);
}
