// What has been typed into a set-up and not saved. It outlasts a reload, and somebody else's save.

import { idFrom } from "../forms/ids.js";
import { thisTab } from "../lib/storage.js";

/** `edits` are `{ revision, base, sheet }`: the sheet as typed, and what it started from. Null forgets them. */
export function keepUnsaved(name, edits) {
  thisTab.set(`unsaved:${name}`, edits);
}

export const unsaved = (name) => thisTab.get(`unsaved:${name}`);

/** `theirs`, with the changes that led from `base` to `mine`. Where both changed one thing, mine stands. */
export function mergedSheet(base, mine, theirs) {
  return merged(base, keptApart(base, structuredClone(mine), theirs), theirs);
}

/** Ids come from names, so two people may give one id to different things. Mine then takes another. */
function keptApart(base, mine, theirs) {
  for (const kind of ["referee", "player", "unit"]) {
    const [old, added, others] = [base, mine, theirs].map((sheet) => sheet[`${kind}s`] ?? []);
    for (const one of added.filter(({ id }) => !old.some((known) => known.id === id))) {
      if (!others.some((other) => other.id === one.id && !isSame(identity(other), identity(one)))) continue;
      const taken = [...added, ...others].map(({ id }) => id);
      const id = idFrom(one.name, kind, taken);
      const held = kind === "player" ? (mine.units ?? []).filter(({ player }) => player === one.id) : [];
      for (const unit of held) unit.player = id;
      one.id = id;
    }
  }
  return mine;
}

function merged(base, mine, theirs) {
  if (isSame(theirs, base)) return mine;
  if (isSame(mine, base)) return theirs;
  if ([mine, theirs].every(isRecord)) return Object.fromEntries(mergedEntries(base ?? {}, mine, theirs));
  if (![base, mine, theirs].every(hasIds)) return mine;
  return mergedEntries(...[base, mine, theirs].map(byId)).map(([, one]) => one);
}

function mergedEntries(base, mine, theirs) {
  return Object.keys({ ...theirs, ...mine })
    .map((key) => [key, merged(base[key], mine[key], theirs[key])])
    .filter(([, value]) => value !== undefined);
}

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const identity = ({ name, side, player }) => [name, side, player];
const isRecord = (value) => value?.constructor === Object;
// A draft is saved faults and all, so two of its units may share an id.
const hasIds = (list) =>
  Array.isArray(list) && new Set(list.flatMap((one) => one.id ?? [])).size === list.length;
// A unit's number is its place in the list, and an object would sort keys that are all digits.
const byId = (list) => Object.fromEntries(list.map((one) => [`#${one.id}`, one]));
