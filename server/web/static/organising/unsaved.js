// What has been typed into a form and not saved. It outlasts a reload, and somebody else's save.

import { thisTab } from "../lib/storage.js";
import { isProvisional, LISTS, provisionalId } from "../roster/identities.js";

/** Null forgets the `edits`. */
export function keepUnsaved(name, edits) {
  thisTab.set(`unsaved:${name}`, edits);
}

export const unsaved = (name) => thisTab.get(`unsaved:${name}`);

/** `theirs`, with the changes that led from `base` to `mine`. Where both changed one thing, mine stands. */
export function mergedSheet(base, mine, theirs) {
  return merged(base, aligned(base, structuredClone(mine), theirs), theirs);
}

/** What both have added comes to have one id, theirs. Where two things have one id, mine takes another. */
function aligned(base, mine, theirs) {
  for (const list of LISTS) {
    const isNew = ({ id }) => !base[list]?.some((known) => known.id === id);
    const [added, others] = [mine, theirs].map((sheet) => (sheet[list] ?? []).filter(isNew));
    for (const one of added) {
      const isAlike = (other) => isSame(identity(other), identity(one));
      const twin = others.find((other) => isAlike(other) && !added.some(({ id }) => id === other.id));
      const clashes = others.some((other) => other.id === one.id && !isAlike(other));
      const id = isProvisional(one) ? (twin?.id ?? one.id) : clashes ? provisionalId() : one.id;
      const held = list === "players" ? (mine.units ?? []).filter(({ player }) => player === one.id) : [];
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
