// The rulebook: every rule that a roll or a refusal can cite.

import { badge } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { goToFragment, manual } from "../../lib/manual.js";
import { startPage } from "../../lib/page.js";
import { allArticles, clauses, standingBadge } from "../../match/rules.js";
import words from "../../match/strings.js";
import t from "./strings.js";
import { houseTables } from "./tables.js";

startPage({ title: t.title }, async (main) => {
  const articles = await allArticles();
  const sections = [...new Set(articles.map(({ section }) => section))].map((title, index) => ({
    id: `section-${index + 1}`,
    title,
    entries: articles.filter(({ section }) => section === title).map(entry),
  }));
  const standings = Object.entries(words.standings).map(([standing, { meaning }]) =>
    h("p.clause.small", standingBadge(standing), meaning),
  );
  const introduction = [h("h1", t.title), h("p", t.sources), h("div", standings)];
  const tables = { id: "house-tables", title: t.houseTables, entries: houseTables() };
  fill(main, manual(introduction, [...sections, tables], t));
  goToFragment();
});

function entry(article) {
  const { id, title, waivable } = article;
  const cited = h(".row", waivable && badge(null, t.waivable), h("a", { href: `#${id}` }, h("code", id)));
  return h("article.panel", { id }, h("header.row.spread", h("h3", title), cited), clauses(article));
}
