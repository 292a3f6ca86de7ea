// @ts-check
// Lays a file over what a form holds. A file changes only what it states.

import { LISTS, namesakes, provisionalId } from "./identities.js";

/** @import { Named, Sheet } from "./identities.js" */

/** The keys of a unit that each column of a roster file states. */
const UNIT_KEYS = {
  scale: ["scale", "scale_approved"],
  model: ["model"],
  gear: ["weapons", "abilities"],
  hp: ["hp"],
  move: ["move"],
};
/** A file that lists any of these lists them all. A catalogue's lists are added to. */
const PEOPLE = ["referees", "players"];
const CATALOGUE = ["weapons", "abilities", "models"];

/**
 * `sheet` with the players and units of a roster file. Those that it has already keep their ids, and whatever
 * the file's `columns` don't cover.
 * @param {Sheet} sheet
 * @param {Sheet} file
 * @param {string[]} columns
 * @returns {Sheet}
 */
export function withRosterFile(sheet, file, columns) {
  const [knownPlayers, knownUnits] = ["players", "units"].map((list) => namesakes(list, file, sheet));
  const playerKeys = ["name", ...(columns.includes("side") ? ["side"] : [])];
  const unitKeys = Object.entries(UNIT_KEYS).flatMap(([column, keys]) =>
    columns.includes(column) ? keys : [],
  );
  const listed = file.players ?? [];
  const players = listed.map((player) => updated(knownPlayers.get(player), player, playerKeys));
  const units = (file.units ?? []).map((unit) => {
    const known = knownUnits.get(unit);
    const player = players[listed.findIndex(({ id }) => id === unit.player)]?.id;
    const abilities = unit.abilities?.map((/** @type {string | Named} */ one) => withItsCost(one, known));
    return updated(known, { ...unit, player, abilities }, ["name", "player", ...unitKeys]);
  });
  if (columns.includes("name")) return { ...sheet, players, units };
  // A list of names says nothing of units, and a list of teams nothing of a team's players.
  const people = listed.length || columns.includes("player") ? players : (sheet.players ?? []);
  const hasLeft = (/** @type {string} */ id) => has(sheet.players, id) && !has(people, id);
  return { ...sheet, players: people, units: (sheet.units ?? []).filter(({ player }) => !hasLeft(player)) };
}

/**
 * `sheet` with the keys that a set-up file states. A player that it leaves out takes their units with them.
 * @param {Sheet} sheet
 * @param {Sheet} stated
 * @returns {Sheet}
 */
export function withSetupFile(sheet, stated) {
  // A null states that there is none, which a form says by leaving the key out.
  const next = JSON.parse(JSON.stringify(overlaid(sheet, stated), (_, value) => value ?? undefined));
  if (stated.players && !stated.units)
    next.units &&= next.units.filter((/** @type {Named} */ unit) => has(next.players, unit.player));
  return next;
}

/**
 * The referees, players and units that `before` has and `after` doesn't.
 * @param {Sheet} before
 * @param {Sheet} after
 */
export function leftOut(before, after) {
  return LISTS.flatMap((list) => (before[list] ?? []).filter(({ id }) => !has(after[list], id)));
}

/**
 * @param {Named | undefined} known
 * @param {Named} read
 * @param {string[]} keys
 * @returns {Named}
 */
function updated(known, read, keys) {
  const stated = Object.fromEntries(keys.map((key) => [key, read[key]]));
  const entries = Object.entries(known ? { ...known, ...stated } : { ...read, id: provisionalId() });
  return /** @type {Named} */ (Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/**
 * A roster file names a manual ability, but can't give its cost.
 * @param {string | Named} ability
 * @param {Named | undefined} unit
 */
function withItsCost(ability, unit) {
  if (typeof ability === "string") return ability;
  return unit?.abilities?.find((/** @type {Named} */ { name }) => name === ability.name) ?? ability;
}

/**
 * @param {any} held
 * @param {any} stated
 * @param {string} [key]
 * @returns {any}
 */
function overlaid(held, stated, key = "") {
  if (PEOPLE.includes(key))
    return stated.map((/** @type {Named} */ one) => ({ ...find(held, one.id), ...one }));
  if (CATALOGUE.includes(key))
    return [...(held ?? []).filter((/** @type {Named} */ { id }) => !has(stated, id)), ...stated];
  // What has an id, such as the unarmed strike, is written out whole.
  if (!isRecord(held) || !isRecord(stated) || "id" in stated) return stated;
  const entries = Object.keys(stated).map((inner) => [inner, overlaid(held[inner], stated[inner], inner)]);
  return { ...held, ...Object.fromEntries(entries) };
}

/** @type {(list: Named[] | undefined, id: string) => Named | undefined} */
const find = (list, id) => list?.find((one) => one.id === id);
/** @type {(list: Named[] | undefined, id: string) => boolean} */
const has = (list, id) => Boolean(find(list, id));
/** @param {unknown} value */
const isRecord = (value) => value?.constructor === Object;
