// @ts-check
// Who is who in a roster. A join link belongs to an id, so a person keeps theirs, and nobody else is given it.
//
// Whatever a form adds has a provisional id until it is sent. The server then makes one from its name.

import { newKey } from "../lib/sending.js";

/**
 * @typedef {{ id: string, name?: string | { en: string, ja: string } | null, [key: string]: any }} Named
 * @typedef {{ referees?: Named[], players?: Named[], units?: Named[], [key: string]: any }} Sheet A set-up or a team.
 * @typedef {(thing: Named, sheet: Sheet) => unknown} Likeness
 * @typedef {(kind: string, names: string[], taken: string[]) => Promise<string[]>} IdMaker
 */

export const LISTS = /** @type {const} */ (["referees", "players", "units"]);

export const provisionalId = () => `new_${newKey().slice(0, 12)}`;

/** @param {Named} thing */
export const isProvisional = ({ id }) => /^new_[0-9a-f]{12}$/.test(id);

/** @param {Named} thing */
const spelling = ({ id, name }) => (typeof name === "string" ? name : (name?.en ?? id));

/**
 * The same whatever its case, width or spacing, as in a roster file.
 * @param {Named} thing
 */
export const plainName = (thing) => spelling(thing).normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** @type {Likeness} */
const unitsOf = ({ id }, { units = [] }) =>
  units
    .filter(({ player }) => player === id)
    .map(plainName)
    .sort();

/** @type {Likeness} */
const ownerOf = ({ player }, { players = [] }) => players.filter(({ id }) => id === player).map(plainName);

/**
 * What tells namesakes apart, from the surest sign down.
 * @type {Record<string, Likeness[]>}
 */
const SIGNS = {
  referees: [],
  players: [unitsOf, ({ side }) => side],
  units: [ownerOf],
  teams: [({ units }) => units.map(plainName).sort()],
};

/**
 * Pairs those in `sheet[list]` with their namesakes in `earlier[list]`, wherever that leaves no doubt.
 * @param {string} list
 * @param {Sheet} sheet
 * @param {Sheet} earlier
 * @returns {Map<Named, Named>}
 */
export function namesakes(list, sheet, earlier) {
  const pairs = new Map();
  for (const sign of [...SIGNS[list], () => null]) {
    const paired = new Set([...pairs].flat());
    /** @param {Sheet} among */
    const keyed = (among) =>
      /** @type {Named[]} */ (among[list] ?? [])
        .filter((thing) => !paired.has(thing))
        .map((thing) => ({ thing, key: JSON.stringify([plainName(thing), sign(thing, among)]) }));
    const [present, past] = [keyed(sheet), keyed(earlier)];
    for (const { thing, key } of present) {
      const [now, then] = [present, past].map((all) => all.filter((one) => one.key === key));
      if (now.length === 1 && then.length === 1) pairs.set(thing, then[0].thing);
    }
  }
  return pairs;
}

/**
 * The id that each provisional one stands for: that of its namesake in `saved`, or else a new one.
 * @param {Sheet} sheet
 * @param {Sheet} saved
 * @param {IdMaker} makeIds
 * @returns {Promise<Map<string, string>>}
 */
export async function lastingIds(sheet, saved, makeIds) {
  const ids = new Map();
  for (const list of LISTS) {
    const [present, past] = [sheet[list] ?? [], saved[list] ?? []];
    const added = present.filter(isProvisional);
    const gone = past.filter(({ id }) => !present.some((one) => one.id === id));
    const returning = namesakes(list, { ...sheet, [list]: added }, { ...saved, [list]: gone });
    for (const [thing, { id }] of returning) ids.set(thing.id, id);
    const fresh = added.filter((thing) => !returning.has(thing));
    if (!fresh.length) continue;
    const now = withIds(sheet, ids);
    const rivals = list === "units" ? (now.units ?? []) : [now, saved].flatMap(peopleOf);
    const taken = rivals.filter((thing) => !isProvisional(thing)).map(({ id }) => id);
    const names = fresh.map((thing) => (thing.name ? spelling(thing) : ""));
    const made = await makeIds(list.slice(0, -1), names, taken);
    for (const [index, { id }] of fresh.entries()) ids.set(id, made[index]);
  }
  return ids;
}

/**
 * A copy in which each key of `ids` is replaced by its value.
 * @param {Sheet} sheet
 * @param {Map<string, string>} ids
 */
export function withIds(sheet, ids) {
  const copy = structuredClone(sheet);
  for (const thing of LISTS.flatMap((list) => copy[list] ?? [])) {
    thing.id = ids.get(thing.id) ?? thing.id;
    if (thing.player) thing.player = ids.get(thing.player) ?? thing.player;
  }
  return copy;
}

/** @param {Sheet} sheet */
const peopleOf = ({ referees = [], players = [] }) => [...referees, ...players];
