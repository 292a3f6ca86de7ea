// The home page: a match to watch, and the live and finished ones.

import { queryValue, setQueryValue } from "../../lib/address.js";
import { Api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { startPage } from "../../lib/page.js";
import { tokenFor } from "../../lib/tokens.js";
import { playTheBot } from "./bot.js";
import { chooseFeatured } from "./featured.js";
import { MatchList } from "./list.js";
import { showcase } from "./showcase.js";
import t from "./strings.js";

const TYPING_MS = 200;

startPage({}, async (main) => {
  const api = new Api(tokenFor("organiser"));
  const lists = ["live", "finished"].map((status) => new MatchList(api, status));
  const words = queryValue("q") ?? "";
  const [challenge, ...found] = await Promise.all([
    playTheBot(api),
    ...lists.map((list) => list.search(words)),
  ]);
  const featured = await chooseFeatured(api, found.flat());
  const heading = h(".row.spread", h("h2", t.matches), searchForm(words, lists));
  fill(main, h(".stack", introduction(featured, challenge), heading, [lists.map(({ element }) => element)]));
});

function introduction(featured, challenge) {
  const watch = featured && { href: `/matches/${featured.id}`, class: !challenge && "primary" };
  const links = h(
    ".row",
    challenge,
    featured && h("a.button", watch, featured.result ? t.replay : t.watch),
    h("a.button", { href: "/rules" }, t.readRules),
  );
  const words = h(".stack", h("h1", t.headline), h("p", t.pitch), links);
  return h("section.introduction", words, featured && showcase(featured));
}

function searchForm(words, lists) {
  let timer;
  const input = h("input", {
    type: "search",
    value: words,
    maxlength: 200,
    placeholder: t.search,
    "aria-label": t.search,
  });
  function search() {
    setQueryValue("q", input.value);
    for (const list of lists) list.search(input.value);
  }
  function searchSoon(event) {
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  }
  return h("form", { role: "search", oninput: searchSoon, onsubmit: searchSoon }, input);
}
