// @ts-check
// How far the entries' signatures go, given the keys that the reader knows.

/** @import { Entry, NewKey } from "./entries.js" */
/** @import { Finding } from "./findings.js" */
/** @import { Examined, Trust } from "./record.js" */

import { fingerprint } from "./canonical.js";
import { findingsOf } from "./findings.js";
import { isKey } from "./vouching.js";

const found = findingsOf("authors");

/**
 * @param {Examined} record
 * @param {Trust} trust
 * @returns {Finding[]}
 */
export function checkAuthors({ id, entries, newKeys }, { signers = new Map(), deviceKey, receipts = [] }) {
  /** @type {(author: string, key: string | null) => boolean | undefined} */
  const isTheirs = (author, key) => signers.get(author)?.some((known) => isKey(known, key));
  const stray = entries.find(({ by, key }) => isTheirs(by, key) === false);
  if (stray) return [found("failed", "not_their_key", { seq: stray.seq, author: stray.by })];
  if (!entries.some(({ key, link }) => key || link)) return [found("unproved", "nothing_signed")];

  const receipted = new Set(receipts.filter(({ match }) => match === id).map(({ seq }) => seq));
  const byAuthor = [...groupBy(entries, ({ by }) => by)].flatMap(([author, own]) => {
    if (signers.has(author)) return [found("proved", "signer_confirmed", { author, count: own.length })];
    const isHere = deviceKey && own.some(({ key }) => key === deviceKey);
    const replacements = newKeys.filter((each) => each.author === author);
    const signing = isHere ? onThisDevice(own, deviceKey, replacements, receipted) : unconfirmed(own);
    return [...signing, ...laterLinks(own)].map((finding) => ({ ...finding, author }));
  });
  const replaced = newKeys
    .filter(({ author, key }) => key !== deviceKey && !isTheirs(author, key))
    .map(({ key, ...rest }) => found("warning", "key_replaced", { ...rest, fingerprint: fingerprint(key) }));
  return [...byAuthor, ...replaced, ...sharedKeys(entries)];
}

/** @param {Entry[]} entries */
function sharedKeys(entries) {
  return [...groupBy(entries, ({ key }) => key)].flatMap(([key, signed]) => {
    const [former, ...others] = new Set(signed.map(({ by }) => by));
    return key
      ? others.map((author) =>
          found("warning", "key_shared", { author, former, fingerprint: fingerprint(key) }),
        )
      : [];
  });
}

/**
 * The host issues every link, and so could have been the first to sign in anybody's name.
 * @param {Entry[]} own
 */
function unconfirmed(own) {
  const marked = own.filter(({ isMarked }) => isMarked);
  return [
    ...[...groupBy(own, ({ key }) => key)].map(([key, { length: count }]) =>
      key
        ? found("unproved", "key_unconfirmed", { count, fingerprint: fingerprint(key) })
        : found("unproved", "entries_unsigned", { count }),
    ),
    ...about(marked, "warning", "other_devices"),
  ];
}

/**
 * A device knows only its own key. Its owner may have had another, so no entry is called false for that.
 * @param {Entry[]} own
 * @param {string} deviceKey
 * @param {NewKey[]} replacements
 * @param {Set<number>} receipted
 */
function onThisDevice(own, deviceKey, replacements, receipted) {
  const acceptedAt = replacements.find(({ key }) => key === deviceKey)?.seq ?? 0;
  const groups = groupBy(own, ({ seq, last, key, isMarked }) => {
    if (key === deviceKey) return "here";
    if (key && !isMarked && seq < acceptedAt) return "earlier";
    return !key && receipted.has(last) ? "unsigned" : "elsewhere";
  });
  return [
    ...about(groups.get("here"), "proved", "this_device"),
    ...about(groups.get("earlier"), "unproved", "earlier_device"),
    ...about(groups.get("unsigned"), "unproved", "entries_unsigned"),
    ...about(groups.get("elsewhere"), "warning", "not_this_device"),
  ];
}

/** @param {Entry[]} own */
function laterLinks(own) {
  const byLink = groupBy(
    own.filter(({ link }) => link),
    ({ link }) => `${link?.issued_by} ${link?.issued_at}`,
  );
  return [...byLink.values()].flatMap((made) => about(made, "warning", "later_link", made[0].link));
}

/**
 * A finding on some entries, if there are any.
 * @param {Entry[] | undefined} entries
 * @param {Finding["status"]} status
 * @param {string} code
 * @param {object | null} [details]
 */
function about(entries, status, code, details) {
  if (!entries?.length) return [];
  return [found(status, code, { count: entries.length, seqs: entries.map(({ seq }) => seq), ...details })];
}

/**
 * @template K
 * @param {Entry[]} entries
 * @param {(entry: Entry) => K} keyOf
 */
function groupBy(entries, keyOf) {
  /** @type {Map<K, Entry[]>} */
  const groups = new Map();
  for (const entry of entries) {
    const key = keyOf(entry);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(entry);
  }
  return groups;
}
