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

/** With no `version`, each clause says in which versions it holds. One that the server doesn't know has none. */
export async function allArticles(version) {
  if (supplied) return supplied;
  if (!byVersion.has(version)) {
    const { rules } = await new Api().get("/rules", { lang: language, version }).catch(noneIfUnknown);
    byVersion.set(version, rules);
  }
  return byVersion.get(version);
}

function noneIfUnknown(problem) {
  if (problem.status !== 400) throw problem;
  return { rules: [] };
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
