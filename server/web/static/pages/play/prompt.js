// What the whole match is waiting for: being ready, the roll for first, or a reaction.

import { factsForm } from "../../declare/facts-form.js";
import { takesModifiers, unnamed } from "../../declare/modifiers.js";
import { modifiersForm } from "../../declare/modifiers-form.js";
import { gearName, pieceName } from "../../declare/names.js";
import { percent } from "../../declare/odds.js";
import { notice } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { newKey } from "../../lib/sending.js";
import { thisTab } from "../../lib/storage.js";
import terms from "../../lib/terms.js";
import { mishap } from "./forecast.js";
import { fold, region } from "./region.js";
import t from "./strings.js";

const PROMPTS = { ready: readiness, first: firstRoll, react: reaction };
const BUZZ_MS = 200;

export function createPrompt(seat) {
  // On a phone a reaction's prompt covers the bar, so it shows its own mishaps. Its facts outlast them.
  const trouble = region(".mishap", seat, mishap, () => [seat.trouble, seat.doubt, seat.isBusy]);
  const prompt = () => seat.isSurveyed && PROMPTS[seat.moment]?.(seat, trouble);
  const element = region(".prompt-box", seat, prompt, () => [seat.survey, seat.isSurveyed, seat.moment]);
  let announced = null;
  seat.watch(() => {
    const urgent = element.querySelector("[role=alertdialog]");
    if (urgent && urgent !== announced && !seat.isBusy) {
      urgent.focus({ preventScroll: true });
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    }
    announced = urgent;
  });
  return element;
}

function readiness(seat) {
  const options = seat.offered("ready");
  function button({ declaration }) {
    const onclick = () =>
      seat.isJoint
        ? seat.declareSealed(declaration)
        : seat.declare({ ...declaration, nonce: nonceFor(declaration) });
    // Whoever has just challenged the bot needn't be asked.
    if (!seat.isReferee && thisTab.get(`sparring:${seat.feed.id}`)) queueMicrotask(onclick);
    return h(
      "button.primary",
      { onclick },
      seat.isReferee ? t.sideIsReady(terms.side[declaration.side]) : t.imReady,
    );
  }
  return h(".stack", options.map(button), h("p.muted.small", seat.isJoint ? t.aboutShares : t.aboutNonce));
}

/** One for each commitment, so that a second try is the same request as the first. */
function nonceFor({ commitment, side }) {
  const shelf = `nonce:${commitment}:${side}`;
  const nonce = thisTab.get(shelf) ?? newKey();
  thisTab.set(shelf, nonce);
  return nonce;
}

function firstRoll(seat) {
  const [option] = seat.offered("roll_first");
  if (!option || option.needs_referee) return notice(null, t.refereeRollsFirst);
  return h(".stack", h("button.primary", { onclick: () => seat.declare(option.declaration) }, t.rollFirst));
}

function reaction(seat, trouble) {
  const { state, timeline } = seat;
  const { kind, attacker } = state.reaction;
  const answers = seat.offered("substitute", "counter");
  const declines = seat.offered("decline");
  const each = declines.filter(({ declaration }) => declaration.unit);
  const all = declines.find(({ declaration }) => !declaration.unit);
  const added = {};
  const chances = new Map();

  function button({ declaration, hit, needs_referee }, label, style) {
    const isCounter = declaration.type === "counter";
    const onclick = () => seat.declare(isCounter ? { ...declaration, ...added } : declaration);
    const odds = isCounter && hit && h("small", percent(hit));
    if (odds) chances.set(JSON.stringify(declaration), odds);
    return h("button", { class: style, disabled: needs_referee, onclick }, label, odds);
  }

  /** A button shows no chance rather than a wrong one. */
  async function keep(modifiers) {
    const [before, wanted] = [added.modifiers, modifiers].map((each) => JSON.stringify(unnamed(each)));
    added.modifiers = modifiers;
    if (wanted === before) return;
    for (const odds of chances.values()) odds.replaceChildren();
    const options = await seat.options({ brief: true, modifiers: unnamed(modifiers) }).catch(() => []);
    if (wanted !== JSON.stringify(unnamed(added.modifiers))) return;
    for (const { declaration, hit } of options)
      chances.get(JSON.stringify(declaration))?.replaceChildren(percent(hit));
  }

  function answer(option) {
    const { unit, weapon } = option.declaration;
    const name = pieceName(state, unit);
    const label = weapon
      ? t.counterWith(name, gearName(timeline.setup, state.units[unit], weapon))
      : t.substituteWith(name);
    return button(option, option.declaration.facts ? `${label}*` : label, "primary");
  }

  const asked = answers.find(({ facts }) => facts)?.facts;
  const assumed = answers.find(({ declaration }) => declaration.facts)?.declaration.facts;
  const form = () =>
    factsForm(timeline, asked, assumed, (facts) => {
      added.facts = facts;
    });
  const counter = answers.find(({ declaration }) => declaration.type === "counter")?.declaration;
  return h(
    ".stack.reaction",
    { role: "alertdialog", "aria-label": t.yourReaction, tabindex: -1 },
    h("h2", t.attackedBy[kind](pieceName(state, attacker))),
    trouble,
    answers.map(answer),
    all && button(all, t.decline[kind]),
    each.length > 1 &&
      each.map((one) => button(one, t.declineFor(pieceName(state, one.declaration.unit)), "small")),
    assumed ? [h("p.small", t.assumesFacts), form()] : asked && fold("counter", t.stateFacts, form()),
    seat.isReferee && counter && takesModifiers(state, counter) && modifiersForm(state, counter, keep),
    [...answers, ...declines].some(({ needs_referee }) => needs_referee) && notice("warn", t.refereeRolls),
  );
}
