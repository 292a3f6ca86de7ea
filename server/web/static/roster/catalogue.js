// The catalogue, as a roster form looks things up in it.

import { Api } from "../lib/api.js";
import { nameOf } from "../lib/language.js";
import stockGear from "../stock-gear.js";

export const GEAR_KINDS = ["weapons", "abilities"];

let stock = null;

export async function stockCatalogue() {
  stock ??= await new Api().get("/catalogue");
  return stock;
}

/** The stock entries, with those that a set-up adds or replaces. */
export function withOwnEntries(catalogue, own = {}) {
  const merged = (kind) => {
    const entries = [...(catalogue[kind] ?? []), ...(own[kind] ?? [])];
    return [kind, [...new Map(entries.map((entry) => [entry.id, entry])).values()]];
  };
  return Object.fromEntries([...GEAR_KINDS, "models", "bodies"].map(merged));
}

/** A roster lists gear by its id, or written out. */
export function gearOf(catalogue, kind, listed) {
  return listed.id ? listed : (catalogue[kind].find(({ id }) => id === listed) ?? { id: listed });
}

/**
 * `[kind, entry]` for an id, or a name in either language, however it is spaced or cased. As in a file, a
 * set-up's own gear comes before the stock's, and a former name comes last.
 */
export function findGear(catalogue, typed) {
  const wanted = plain(typed);
  const all = GEAR_KINDS.flatMap((kind) => catalogue[kind].map((entry) => [kind, entry]));
  const among = (namesOf) =>
    all.find(([, entry]) => namesOf(entry).some((name) => name && plain(name) === wanted));
  const names = ({ name }) => [name?.en ?? name, name?.ja];
  return (
    among(({ id }) => [id]) ??
    among((entry) => (Object.hasOwn(stockGear, entry.id) ? [] : names(entry))) ??
    among(names) ??
    among(({ id }) => [stockGear[id]?.formerName])
  );
}

/** Its name in the other language. */
export function otherName(entry) {
  return [entry.name?.en, entry.name?.ja].find((name) => name !== nameOf(entry));
}

const plain = (words) =>
  words
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_・-]/g, "");
