// A card for each unit: its health, ammunition, missiles and conditions.

import { badge, sideMark } from "../lib/components.js";
import { arrange, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { nameOf } from "../lib/language.js";
import terms, { hasLevels } from "../lib/terms.js";
import { armorDiagram } from "./armor.js";
import { meter } from "./meter.js";
import {
  isAtSea,
  isHelpful,
  levelsOf,
  numberOf,
  personName,
  SIDES,
  signed,
  unitName,
  unitsOf,
} from "./reading.js";
import { atRest } from "./resting.js";
import t from "./strings.js";
import { tokenIcon } from "./token.js";

const FEW_CARDS = 4;

/** Both sides' cards. Returns `{ element, select(id) }`. */
export function createCards(timeline, { onPick }) {
  const lists = SIDES.map(() => h(".cards"));
  const fleets = SIDES.map((side, index) =>
    h("section.fleet", h("h2.eyebrow", sideMark(side), terms.side[side]), lists[index]),
  );
  let drawn = new Map();
  let selected = null;

  function cardFor(unit) {
    const number = numberOf(timeline.state, unit);
    const old = drawn.get(unit.id);
    const portrait = timeline.portraits.get(unit.id);
    if (old?.unit === unit && old.number === number && old.portrait === portrait) return old;
    return {
      unit,
      number,
      portrait,
      card: unitCard(timeline.setup, timeline.state, unit, { onPick, portrait }),
    };
  }

  function select(id) {
    selected = id;
    for (const [unit, { card }] of drawn) card.classList.toggle("selected", unit === id);
  }

  const show = atRest(() => {
    const sides = SIDES.map((side) => unitsOf(timeline.state, side).map(cardFor));
    drawn = new Map(sides.flat().map((entry) => [entry.unit.id, entry]));
    sides.forEach((entries, index) => {
      const cards = entries.map(({ card }) => card);
      arrange(lists[index], cards);
      fleets[index].hidden = !cards.length;
    });
    select(selected);
  });
  timeline.watch(({ grew }) => {
    const changed = Object.values(timeline.state.units).filter((unit) => drawn.get(unit.id)?.unit !== unit);
    show(!grew && changed.length > FEW_CARDS);
  });
  timeline.portraits.watch(() => show(false));
  return { element: h(".fleets", fleets), select };
}

export function unitCard(setup, state, unit, { onPick, portrait } = {}) {
  const name = onPick ? h("button", { type: "button" }, unitName(unit)) : unitName(unit);
  const where = hasLevels(setup) && !unit.out ? levelsOf(setup)[unit.level] : null;
  const abilities = Object.values(unit.abilities).map((held) => ability(held, unit));
  return h(
    "article.card",
    { class: [unit.side, unit.out && "out"], "data-unit": unit.id, onclick: () => onPick?.(unit.id) },
    h(
      "header",
      portrait && h("img", { src: portrait, alt: "" }),
      tokenIcon(unit, numberOf(state, unit)),
      h("h3", name),
      h("span.muted", [personName(state, unit.player), where].filter(Boolean).join(" · ")),
    ),
    hitPoints(unit),
    unit.hp === null && armorDiagram(unit),
    h("dl.stores", stores(setup, unit)),
    abilities.length > 0 && h("p.abilities", abilities),
    h(".conditions", conditions(unit)),
    !unit.out && unit.referred?.map((name) => h("p.small", icon("gavel"), " ", nameOf({ name }))),
  );
}

function hitPoints({ hp, suit_hp, profile }) {
  const row = (label, left, full) =>
    h(".hit-points", h("span.muted", label), meter([left, full], label), h("span", h("b", left), `/${full}`));
  return h(
    "div",
    hp !== null && row("HP", hp, profile.hp),
    profile.suit_hp > 0 && row("AT", suit_hp, profile.suit_hp),
  );
}

function stores(setup, unit) {
  const row = (name, value, lost) => h("div", { class: lost && "lost" }, h("dt", name), h("dd", value));
  const weapons = Object.values(unit.weapons).map((held) =>
    row(nameOf(held.sheet), rounds(held), held.broken || held.purged),
  );
  const missiles = row([icon("missile"), t.missiles], h("b", unit.missiles));
  return [weapons, isAtSea(setup) && missiles, row("SP", [h("b", unit.sp), `/${unit.profile.sp}`])];
}

function rounds({ sheet, ammo, energy, broken, purged }) {
  if (purged || broken) return purged ? t.purged : t.broken;
  const left = ammo ?? energy;
  return left === null ? "∞" : [h("b", left), `/${sheet.ammo ?? sheet.energy}`];
}

function ability({ sheet, uses, purged }, { parts, profile }) {
  const isGrounded =
    sheet.traits?.includes("flight") &&
    profile.body?.parts.some(({ id, wing }) => wing && parts[id]?.wrecked);
  return h(purged || isGrounded ? "s" : "span", nameOf(sheet), uses !== null && ` ×${uses}`);
}

function conditions(unit) {
  if (unit.out) return badge("bad", t.out);
  const tone = (name) => (isHelpful(name) ? "good" : "warn");
  const penalties = Object.entries(unit.penalties).filter(([, amount]) => amount);
  return [
    Object.keys(unit.conditions).map((name) => badge(tone(name), terms.condition[name])),
    penalties.map(([name, amount]) => badge("warn", `${terms.penalty[name]} ${signed(amount, 1)}`)),
  ];
}
