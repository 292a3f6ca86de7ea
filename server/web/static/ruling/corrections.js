// The fields of each correction. One that is left empty stays as it is.

import { choicesOf } from "../forms/fields.js";
import { nameOf } from "../lib/language.js";
import terms, { hasLevels } from "../lib/terms.js";
import { partsOn } from "../match/bodies.js";
import { isAtSea, levelsOf, unitName } from "../match/reading.js";
import { placeFields } from "./placing.js";
import t from "./strings/forms.js";

const YES_OR_NO = [
  [undefined, t.unchanged],
  [true, t.yes],
  [false, t.no],
];

// Each is given `{ draft, fields, state, setup, timeline, redraw }`, and returns its fields.
export const CORRECTIONS = {
  set_unit(form) {
    const [picker, unit] = pickUnit(form);
    const counts = ["hp", "suit_hp", "missiles"].filter((key) => unit?.profile[key]);
    const numbers = counts.map((key) => count(form, key, unit[key], unit.profile[key]));
    return [picker, unit && [numbers, count(form, "sp", unit.sp), flag(form, "out", unit.out)]];
  },

  set_part(form) {
    const [picker, unit] = pickUnit(form);
    const partPicker = pick(form, "part", partsOn(unit));
    const part = unit?.parts[form.draft.part];
    const armor = part && count(form, "armor", part.armor, unit.profile.parts[form.draft.part].armor);
    return [picker, partPicker, armor, part && flag(form, "wrecked", part.wrecked)];
  },

  set_weapon(form) {
    const [picker, unit] = pickUnit(form, ({ weapons }) => Object.keys(weapons).length);
    const weapons = Object.entries(unit?.weapons ?? {}).map(([id, { sheet }]) => [id, nameOf(sheet)]);
    const weaponPicker = pick(form, "weapon", weapons);
    const held = unit?.weapons[form.draft.weapon];
    const rounds = ["ammo", "energy"].filter((key) => held?.[key] != null);
    const numbers = rounds.map((key) => count(form, key, held[key], held.sheet[key]));
    return [picker, weaponPicker, numbers, held && flag(form, "broken", held.broken)];
  },

  set_condition(form) {
    const [picker, unit] = pickUnit(form, isStanding);
    const conditionPicker = pick(form, "condition", choicesOf(terms.condition));
    const has = Boolean(unit) && form.draft.condition in unit.conditions;
    form.draft.present = !has;
    return [picker, conditionPicker, flag(form, "present", has, YES_OR_NO.slice(1))];
  },

  clear_result(form) {
    const [picker, unit] = pickUnit(form, ({ referred }) => referred.length);
    const texts = (unit?.referred ?? []).map((name) => [JSON.stringify(name), nameOf({ name })]);
    return [picker, form.fields.choice("text", t.field.text, texts, { class: "subject" })];
  },

  set_place(form) {
    const [picker, unit] = pickUnit(form, isStanding);
    const optional = (key, labels, now) =>
      form.fields.choice(key, t.field[key], [[undefined, t.unchanged], ...choicesOf(labels)], {
        hint: now && t.now(labels[now]),
      });
    const levels = hasLevels(form.setup) && [
      optional("level", levelsOf(form.setup), unit?.level),
      isAtSea(form.setup) && form.setup.board === "tape" && optional("on_deck", terms.side, unit?.deck),
    ];
    return [picker, levels, unit && placeFields(form, unit)];
  },

  overboard: (form) => pickUnit(form, isStanding)[0],

  set_carrier(form) {
    const picker = pick(form, "side", choicesOf(terms.side));
    const carrier = form.state.carriers[form.draft.side];
    const hp = count(form, "hp", carrier.hp, form.setup.carriers[carrier.side].hp);
    return [picker, hp, placeFields(form, carrier)];
  },

  withdraw_unit: (form) => pickUnit(form)[0],
  withdraw_player: (form) => pickPlayer(form),
  reassign_unit: (form) => [pickUnit(form)[0], pickPlayer(form)],

  reassign_player(form) {
    const picker = pickPlayer(form);
    const others = choicesOf(terms.side).filter(
      ([side]) => side !== form.state.players[form.draft.player]?.side,
    );
    return [picker, pick(form, "side", others)];
  },
};

export function pickPlayer(form) {
  const players = Object.values(form.state.players).map((one) => [one.id, withSide(nameOf(one), one)]);
  return pick(form, "player", players);
}

/** `[field, the unit that it has chosen]` */
function pickUnit(form, fits = () => true) {
  const units = Object.values(form.state.units).filter(fits);
  const picker = pick(
    form,
    "unit",
    units.map((unit) => [unit.id, withSide(unitName(unit), unit)]),
  );
  return [picker, units.find(({ id }) => id === form.draft.unit)];
}

/** A choice that the other fields depend on. */
function pick({ fields, redraw }, key, choices) {
  return fields.choice(key, t.field[key], choices, { required: true, changed: redraw, class: "subject" });
}

function count({ fields }, key, now, most) {
  return fields.number(key, t.field[key], { ...(most != null && { max: most }), hint: t.now(now, most) });
}

function flag({ fields }, key, now, choices = YES_OR_NO) {
  return fields.choice(key, t.field[key], choices, { hint: t.now(now ? t.yes : t.no) });
}

const isStanding = ({ out }) => !out;
const withSide = (name, { side }) => t.ofSide(name, terms.side[side]);
