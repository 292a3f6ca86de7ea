// Reads things off a state for display. None of it is a rule.

import { listOf, nameOf, stockName } from "../lib/language.js";
import terms, { scenarioOf } from "../lib/terms.js";
import t from "./strings.js";

export const SIDES = ["red", "blue"];

export const titleOf = ({ title, scenario }) => title ?? terms.scenario[scenario];
export const unitName = ({ id, profile }) =>
  profile.name ? nameOf(profile) : id[0].toUpperCase() + id.slice(1);
export const carrierName = (side) => t.carrierOf(terms.side[side]);
export const piecesOf = ({ units, carriers }) => [...Object.values(units), ...Object.values(carriers)];
export const unitsOf = (state, side) =>
  state.numbers[side].map((id) => own(state.units, id)).filter((unit) => unit?.side === side);
export const foesOf = ({ melees }, id) =>
  melees.filter((pair) => pair.includes(id)).map((pair) => pair.find((other) => other !== id));
export const openDisputes = ({ ledger }) => ledger.disputes.filter(({ verdict }) => !verdict);
export const isHelpful = (condition) => condition === "protected" || condition === "resupplying";
export const requiresSignatures = ({ signatures, dice }) => signatures === "required" || dice === "joint";
export const isAtSea = (setup) => scenarioOf(setup).carriers;

/** The levels that a scenario has, and their names. With no water, the surface is the ground. */
export function levelsOf(setup) {
  const names = isAtSea(setup) ? terms.level : { ...terms.level, surface: t.ground };
  return Object.fromEntries(scenarioOf(setup).levels.map((level) => [level, names[level]]));
}

/** What a side's strength is counted in. */
export const measureOf = (setup) =>
  isAtSea(setup) ? "carrier" : scenarioOf(setup).combat === "rating" ? "hp" : "armor";

/** A unit's number within its side, which its marker and its card both show. */
export const numberOf = (state, unit) => state.numbers[unit.side].indexOf(unit.id) + 1;

/** An id may be any word, even "null", or one that every object inherits, such as "constructor". */
export const own = (things, id) => (id != null && Object.hasOwn(things, id) ? things[id] : undefined);

/** The unit or carrier with this id. */
export function pieceOf(state, id) {
  return own(state.units, id) ?? Object.values(state.carriers).find((carrier) => carrier.id === id);
}

export function personName(state, id) {
  const person = own(state.players, id) ?? own(state.ledger.referees, id) ?? { id };
  return id === "referee" && !person.name ? t.referee : nameOf(person);
}

/** A side's captain is its first player. */
export const captainId = ({ players }, side) => Object.values(players).find((one) => one.side === side)?.id;
export const captainsSide = (state, id) => SIDES.find((side) => id && captainId(state, side) === id);

/** The sides that have yet to answer the dice commitment: with a nonce, or on joint dice with a sealed share. */
export function unreadySides({ ledger: { commitment } }) {
  return SIDES.filter((side) => commitment && !(side in commitment.nonces || side in commitment.sealed));
}

/** The sides whose shares a joint roll is waiting for. */
export function awaitedShares({ ledger: { commitment, waiting } }) {
  return SIDES.filter((side) => waiting && !(side in commitment.nonces));
}

export const captainNames = (state, sides) =>
  listOf(sides.map((side) => personName(state, captainId(state, side))));

/** The event that a commit is about: its first or, if that is a share, the declaration that waits for it. */
export function subjectOf(timeline, { first }) {
  const opening = timeline.frame(first);
  return isShare(opening) ? timeline.frame(timeline.stateAt(first - 1).ledger.waiting) : opening;
}

export const isShare = ({ type, data }) => type === "declared" && data.type === "share";

/** Who plays for a side. Empty if they are only "Red player 2" and so on, which would say nothing. */
export function lineUp(players, side) {
  const team = players.filter((player) => player.side === side);
  return team.every(stockName) ? "" : listOf(team.map(nameOf));
}

/** `[left, full]`: its HP or the armour of all its parts, and any suit's HP. */
export function healthOf({ hp, suit_hp, parts, profile, out }) {
  const armor = (sheets) => Object.values(sheets ?? {}).reduce((sum, part) => sum + part.armor, 0);
  const left = (hp ?? armor(parts)) + suit_hp;
  const full = (profile.hp ?? armor(profile.parts)) + (profile.suit_hp ?? 0);
  return [out ? 0 : left, Math.max(left, full, 1)];
}

/** `[left, full]`: a side's carrier's HP, or with no carriers, the health of all its units. */
export function strengthOf(setup, state, side) {
  if (isAtSea(setup)) return [state.carriers[side].hp, setup.carriers[side].hp];
  const sum = ([a, b], [c, d]) => [a + c, b + d];
  return unitsOf(state, side).map(healthOf).reduce(sum, [0, 0]);
}

/** A limit that adds to a number is the lower one. */
export const factorName = ({ name, value, label }) =>
  label ?? terms.factor[name === "limit" && value > 0 ? "lower_limit" : name];

/** One term of a sum: the first has no plus. */
export const signed = (value, index = 0) => (value < 0 ? `−${-value}` : index ? `+${value}` : `${value}`);

export function phaseName({ side, kind }) {
  return t.phase(terms.side[side], terms.phase[kind]);
}

/** The side whose declaration opened a commit, if any side's did. */
export function sideOfCommit(timeline, commit) {
  const { seq, type, data, by } = subjectOf(timeline, commit);
  if (type !== "declared") return null;
  const state = timeline.stateAt(seq);
  const actor = own(state.units, data.unit) ?? own(state.players, data.player ?? by);
  return data.side ?? actor?.side ?? state.phase?.side ?? null;
}
