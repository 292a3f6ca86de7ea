// The home page: a match to watch, and the live and finished ones.

import { privateViewToken } from "../../joining/public.js";
import { ownSeats } from "../../joining/seats.js";
import { Api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { keepFresh, searchForm } from "../../lib/lists.js";
import { startPage } from "../../lib/page.js";
import { playTheBot } from "./bot.js";
import { chooseFeatured } from "./featured.js";
import { matchList } from "./list.js";
import { showcase } from "./showcase.js";
import t from "./strings.js";

const STATUSES = ["live", "finished"];

startPage({}, async (main) => {
  const api = new Api(privateViewToken("organiser"));
  const lists = STATUSES.map((status) => matchList(api, status));
  const [challenge] = await Promise.all([playTheBot(api), keepFresh(...lists)]);
  const newest = await Promise.all(lists.map((list) => list.newest()));
  const featured = await chooseFeatured(api, newest.flat());
  const heading = h(".row.spread", h("h2", t.matches), searchForm(t.search, ...lists));
  const sections = STATUSES.map((status, index) =>
    h("section.matches", { class: status }, h("h3.eyebrow", t[status]), lists[index].element),
  );
  fill(main, h(".stack", ownSeats(), introduction(featured, challenge), heading, sections));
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
