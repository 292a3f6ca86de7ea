// What differs between two states, as a table.

import { resultInWords, sideMark, table } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { listOf, nameOf } from "../lib/language.js";
import terms from "../lib/terms.js";
import { partsOn } from "../match/bodies.js";
import { carrierName, foesOf, numberOf, personName, phaseName, unitName } from "../match/reading.js";
import match from "../match/strings.js";
import t from "./strings/evidence.js";
import forms from "./strings/forms.js";

const NOTHING = "–";
const MINUTE_S = 60;
const { field } = forms;

export function changesTable(before, after) {
  const [earlier, later] = [readings(before), readings(after)];
  const rows = [...new Map([...earlier, ...later])].flatMap(([key, { owner, label }]) => {
    const [was, is] = [earlier, later].map((side) => inWords(side.get(key)?.value));
    // A unit that has come or gone is one change, not one for each of its numbers.
    const isNews = (earlier.has(key) && later.has(key)) || label === field.player || label === t.role;
    if (was === is || !isNews) return [];
    return [[[h("b", owner.side && sideMark(owner.side), owner.name), " ", label], was, h("b", is)]];
  });
  return rows.length ? table([t.what, t.before, t.after], rows) : h("p.muted", t.nothingChanged);
}

/** Everything in a state that a referee would read, each under a key that is the same in any state. */
function readings(state) {
  const owners = [
    [{ id: "", name: "" }, [...ofTheGame(state), ...ofTheLedger(state.ledger)]],
    ...Object.values(state.players).map((player) => person(state, player.id, roleOf(state, player))),
    ...Object.keys(state.ledger.referees).map((id) => person(state, id, match.referee)),
    ...Object.values(state.carriers).map((carrier) => [
      { ...carrier, name: carrierName(carrier.side) },
      [[field.hp, carrier.hp], ...placeOf(carrier)],
    ]),
    ...Object.values(state.units).map((unit) => [{ ...unit, name: unitName(unit) }, ofUnit(state, unit)]),
  ];
  return new Map(
    owners.flatMap(([owner, facts]) =>
      facts.map(([label, value, id = ""]) => [`${owner.id}/${id}/${label}`, { owner, label, value }]),
    ),
  );
}

function ofTheGame({ turn, phase, result, reaction, minefields }) {
  return [
    [t.turn, turn],
    [t.phase, phase && phaseName(phase)],
    [t.waiting, reaction && match.mayReact(terms.side[reaction.side])],
    [t.minefields, minefields.length],
    [field.result, result && resultInWords(result)],
  ];
}

function ofTheLedger({ clock, paused, disputes }) {
  return [
    [t.turnLimit, clock.turn_limit],
    [t.timeLimit, clock.time_limit_s && Math.round(clock.time_limit_s / MINUTE_S)],
    [t.lastTurn, clock.last_turn],
    [t.paused, paused],
    ...disputes.map(({ seq, verdict }) => [t.dispute(seq), terms.verdict[verdict] ?? t.unsettled]),
  ];
}

/** A side's first player is its captain. */
function roleOf({ players }, { id, side }) {
  const isCaptain = Object.values(players).find((player) => player.side === side).id === id;
  return (isCaptain ? t.captainOf : t.playsFor)(terms.side[side]);
}

const person = (state, id, role) => [{ id, name: personName(state, id) }, [[t.role, role]]];

function ofUnit(state, unit) {
  const named = (keys, thing, name, id) => keys.map((key) => [t.of(name, field[key]), thing[key], id]);
  return [
    [field.player, nameOf(state.players[unit.player])],
    [field.side, terms.side[unit.side]],
    [t.number, numberOf(state, unit)],
    [t.inMeleeWith, listOf(foesOf(state, unit.id).map((id) => unitName(state.units[id]))) || null],
    ...["hp", "suit_hp", "sp", "missiles", "out"].map((key) => [field[key], unit[key]]),
    ...placeOf(unit),
    [field.level, terms.level[unit.level]],
    [field.on_deck, terms.side[unit.deck]],
    [t.standingOrder, terms.standing_order[unit.standing_order]],
    ...Object.entries(terms.condition).map(([id, name]) => [name, id in unit.conditions]),
    ...Object.entries(terms.penalty).map(([id, name]) => [t.penalty(name), unit.penalties[id] ?? 0]),
    [field.text, unit.referred.map((name) => nameOf({ name })).join(" · ") || null],
    ...partsOn(unit).flatMap(([id, name]) => named(["armor", "wrecked"], unit.parts[id], name, id)),
    ...Object.entries(unit.weapons).flatMap(([id, held]) =>
      named(["ammo", "energy", "armor", "broken", "purged"], held, nameOf(held.sheet), id),
    ),
    ...Object.entries(unit.abilities).flatMap(([id, held]) =>
      named(["uses", "purged"], held, nameOf(held.sheet), id),
    ),
  ];
}

function placeOf({ at, facing }) {
  return [
    [t.place, at && `(${at.join(", ")})`],
    [t.facing, `${facing}°`],
  ];
}

function inWords(value) {
  if (typeof value === "boolean") return value ? forms.yes : forms.no;
  return value ?? NOTHING;
}
