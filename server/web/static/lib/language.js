// The reader's language: the address's `lang`, their last choice, a saved file's own, or their browser's.

import glossary from "../glossary.js";
import { queryValue, setQueryValue } from "./address.js";
import { thisBrowser } from "./storage.js";

const wanted = [
  queryValue("lang"),
  thisBrowser.get("language"),
  document.documentElement.dataset.language,
  ...navigator.languages.map((tag) => tag.slice(0, 2)),
];

export const language = wanted.find((tag) => tag === "en" || tag === "ja") ?? "en";

/** Picks from `{ en, ja }`. The two must have the same keys, so that a gap shows in either language. */
export function inLanguage(strings) {
  const [en, ja] = [strings.en, strings.ja].map((words) => new Set(keysOf(words)));
  const gaps = [...en, ...ja].filter((key) => !(en.has(key) && ja.has(key)));
  if (gaps.length) console.error(`Not in both languages: ${gaps.join(", ")}`);
  return strings[language];
}

export function switchLanguage(next) {
  setQueryValue("lang", thisBrowser.set("language", next) ? null : next);
  location.reload();
}

/** The name of a unit, a player or a piece of gear: in the reader's language, as typed, or its id. */
export function nameOf(thing) {
  return thing.name?.[language] ?? thing.name ?? stockName(thing) ?? thing.id;
}

/** A stock set-up's players have only ids, such as `red-2`. They are called what the log calls them. */
export function stockName({ id, name, side }) {
  const [, team, number = ""] = (side && !name && /^(red|blue)(?:-(\d+))?$/.exec(id)) || [];
  if (!team) return null;
  const sideName = glossary[language].side[team];
  return { en: `${sideName} player ${number}`.trim(), ja: `${sideName}プレイヤー${number}` }[language];
}

export const listOf = (words) => words.join({ en: ", ", ja: "、" }[language]);

export const dateAndTime = formatter({ dateStyle: "medium", timeStyle: "short" });
export const timeOfDay = formatter({ timeStyle: "medium" });

function formatter(options) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const { format } = new Intl.DateTimeFormat(locale, options);
  return (at) => format(new Date(at));
}

function keysOf(words) {
  return Object.entries(words).flatMap(([key, value]) =>
    typeof value === "object" ? keysOf(value).map((inner) => `${key}.${inner}`) : key,
  );
}
