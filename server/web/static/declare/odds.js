// Chances, and the rolls behind them.

import { badge } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { listOf } from "../lib/language.js";
import { factorName, pieceOf, signed } from "../match/reading.js";
import { pieceName } from "./names.js";
import t from "./strings.js";

export const share = ({ numerator, denominator }) => numerator / denominator;

/** Never rounded to a certainty that it isn't. */
export function percent(chance) {
  const exact = 100 * share(chance);
  return `${exact > 0 && exact < 100 ? Math.min(Math.max(Math.round(exact), 1), 99) : exact}%`;
}

/** The likeliest hit on an enemy. Undefined if there is none to hit. */
export function bestChance(state, checks = []) {
  const enemies = ({ roll, victims = [] }) =>
    victims.filter(({ target }) => pieceOf(state, target)?.side !== roll.side);
  const chances = checks.flatMap(enemies).map(({ chance }) => chance);
  return chances.sort((a, b) => share(b) - share(a))[0];
}

/** Each check: what it needs and why, and the chance against each victim. */
export function oddsInFull(state, checks = []) {
  const victim = ({ target, chance, evasion }, { side }) => {
    const warning = pieceOf(state, target)?.side === side && [" ", badge("bad", t.ownSide)];
    return row(chance, [t.toHit(pieceName(state, target)), warning], evasion && evades(evasion));
  };
  const odds = ({ roll, chance, victims }) => [
    victims?.map((one) => victim(one, roll)) ?? row(chance, t.toSucceed),
    h("p.muted.small", t.needs(roll.target, roll.count), roll.modifiers && t.because(sum(roll.modifiers))),
  ];
  return h("div", checks.map(odds));
}

/** The working is shown where a referee has had a hand in it. */
function evades({ target, modifiers = [] }) {
  return t.evadesOn(target) + (modifiers.some(({ label }) => label) ? t.because(sum(modifiers)) : "");
}

function row(chance, words, remark) {
  return h("p", h("b.chance", percent(chance)), " ", words, remark && h("span.muted.small", ` · ${remark}`));
}

function sum(modifiers) {
  const term = (modifier, index) => `${factorName(modifier)} ${signed(modifier.value, index)}`;
  return listOf(modifiers.map(term));
}
