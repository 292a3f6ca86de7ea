// The rulebook's articles, and how one is shown.

import { Api } from "../lib/api.js";
import { withCode } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import t from "./strings.js";

let supplied = null;
const byVersion = new Map();

/** A saved replay has no server to ask, and brings its own. */
export function supplyArticles(articles) {
  supplied = articles;
}

/** With no `version`, each clause says in which versions it holds. */
export async function allArticles(version) {
  if (supplied) return supplied;
  if (!byVersion.has(version))
    byVersion.set(version, (await new Api().get("/rules", { lang: language, version })).rules);
  return byVersion.get(version);
}

export function standingBadge(standing) {
  const { name, meaning } = t.standings[standing];
  return h("span.badge.standing", { class: standing, title: meaning }, name);
}

/** Each clause with its standing, which a referee must be able to see. */
export function clauses(article) {
  return article.clauses.map(({ standing, text }) =>
    h("p.clause", standingBadge(standing), h("span", withCode(text))),
  );
}
