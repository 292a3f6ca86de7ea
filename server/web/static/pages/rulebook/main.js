// The rulebook: every rule that a roll or a refusal can cite. A match's own has its version and its tables.

import house from "../../house.js";
import { startPublicPage } from "../../joining/public.js";
import { badge } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { goToFragment, manual } from "../../lib/manual.js";
import { idInAddress, setTitle, startPage } from "../../lib/page.js";
import { usesRating } from "../../lib/terms.js";
import { withToken } from "../../lib/tokens.js";
import { openMatch } from "../../match/feed.js";
import { isAtSea, titleOf } from "../../match/reading.js";
import { allArticles, clauses, standingBadge } from "../../match/rules.js";
import words from "../../match/strings.js";
import { stockCatalogue } from "../../roster/catalogue.js";
import t from "./strings.js";
import { bodyTables, hitTables, numberTable } from "./tables.js";
import { ownTerrain } from "./terrain.js";

const matchId = idInAddress();

if (matchId) startPublicPage(matchId, {}, showForMatch);
else startPage({ title: t.title }, showInGeneral);

async function showInGeneral(main) {
  const [articles, { bodies }] = await Promise.all([allArticles(), stockCatalogue()]);
  const tables = [h("p.muted", t.aboutTables), ...hitTables(house.tables), numberTable(house.numbers)];
  show(main, h("h1", t.title), [...sectionsOf(articles), ...tableSections(t.houseTables, tables, bodies)]);
}

/** What is particular to the match comes first. */
async function showForMatch(main, token) {
  const { timeline, path } = await openMatch(matchId, token);
  const { setup, latest } = timeline;
  const fielded = [...setup.units, ...Object.values(latest.units).map(({ profile }) => profile)];
  const bodies = new Map(fielded.flatMap(({ body }) => (body ? [[body.id, body]] : [])));
  const ofHits = usesRating(setup) ? [] : hitTables(setup.tables);
  const tables = [
    h("p.muted", t.aboutOwnTables),
    ...ownTerrain(setup),
    ...ofHits,
    numberTable(numbersOf(setup)),
  ];
  const title = t.titleFor(titleOf(setup));
  const back = h("a", { href: withToken(path, token) }, t.toMatch);
  const sections = sectionsOf(await allArticles(latest.rules));
  setTitle(title);
  show(
    main,
    [h("h1", title), h("p", t.version(latest.rules), " ", back)],
    [...tableSections(t.ownTables, tables, [...bodies.values()]), ...sections],
  );
}

/** A record leaves some numbers out unless they differ. Only carriers bring a usual limit on units. */
function numbersOf(setup) {
  const { player_units, ...usual } = house.numbers;
  return { ...usual, ...(isAtSea(setup) && { player_units }), ...setup.house };
}

function show(main, heading, sections) {
  const standings = Object.entries(words.standings).map(([standing, { meaning }]) =>
    h("p.clause.small", standingBadge(standing), meaning),
  );
  fill(main, manual([heading, h("p", t.sources), h("div", standings)], sections, t));
  goToFragment();
}

function sectionsOf(articles) {
  return [...new Set(articles.map(({ section }) => section))].map((title, index) => ({
    id: `section-${index + 1}`,
    title,
    entries: articles.filter(({ section }) => section === title).map(entry),
  }));
}

function tableSections(title, tables, bodies) {
  return [
    { id: "house-tables", title, entries: tables },
    { id: "bodies", title: t.bodies, entries: bodies.flatMap(bodyTables) },
  ].filter(({ entries }) => entries.length);
}

function entry(article) {
  const { id, title, waivable } = article;
  const cited = h(".row", waivable && badge(null, t.waivable), h("a", { href: `#${id}` }, h("code", id)));
  return h("article.panel", { id }, h("header.row.spread", h("h3", title), cited), clauses(article));
}
