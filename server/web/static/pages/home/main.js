// The home page: a match to watch, and the live and finished ones.

import { privateViewToken } from "../../joining/public.js";
import { ownSeats } from "../../joining/seats.js";
import { Api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { keepFresh, searchForm } from "../../lib/lists.js";
import { startPage } from "../../lib/page.js";
import { matchLists } from "../../listing/matches.js";
import { playTheBot } from "./bot.js";
import { chooseFeatured } from "./featured.js";
import { peopleFound } from "./people.js";
import { showcase } from "./showcase.js";
import t from "./strings.js";

startPage({}, async (main) => {
  const api = new Api(privateViewToken("organiser"));
  const people = peopleFound();
  const { lists, scenarios, live, finished } = matchLists(api, { onRead: people.onRead });
  const [challenge] = await Promise.all([playTheBot(api), keepFresh(...lists)]);
  const newest = await Promise.all(lists.map((list) => list.newest()));
  const featured = await chooseFeatured(api, newest.flat());
  const narrowing = h(".row.narrowing", scenarios, searchForm(t.search, ...lists));
  const heading = h(".row.spread", h("h2", t.matches), narrowing);
  fill(
    main,
    h(".stack", ownSeats(), introduction(featured, challenge), heading, people.element, live, finished),
  );
});

function introduction(featured, challenge) {
  const watch =
    featured && h("a.button", { href: `/matches/${featured.id}`, class: !challenge && "primary" });
  const label = ({ result }) => fill(watch, result ? t.replay : t.watch);
  if (featured) label(featured);
  const links = h(".row", challenge, watch, h("a.button", { href: "/rules" }, t.readRules));
  const words = h(".stack", h("h1", t.headline), h("p", t.pitch), links);
  return h("section.introduction", words, featured && showcase(featured, label));
}
