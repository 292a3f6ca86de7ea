// @ts-check
// A player's or a team's page: all that the public may see under one name.

import { queryValue } from "../../lib/address.js";
import { Api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { keepFresh, searchForm } from "../../lib/lists.js";
import { setTitle, startPage } from "../../lib/page.js";
import { matchLists } from "../../listing/matches.js";
import { redrawer } from "../../tournament/redrawing.js";
import { headToHead, scenariosSection, totals, tournamentsSection } from "./record.js";
import t from "./strings.js";

/** @import { Listing, PlayerRecord } from "server" */

const NOT_FOUND = 404;
const LONGEST_NAME = 200;
const RECOUNT_MS = 30_000;

const name = (queryValue("name") ?? "").slice(0, LONGEST_NAME).trim();
const api = new Api();

startPage({ title: null }, async (/** @type {HTMLElement} */ main) => {
  try {
    fill(main, name ? await createPage() : nobody());
  } catch (problem) {
    if (/** @type {{ status?: number }} */ (problem).status !== NOT_FOUND) throw problem;
    fill(main, nobody());
  }
});

async function createPage() {
  const [heading, aside] = [h("header.stack"), h(".stack.records")];
  const [drawHeading, drawAside] = [heading, aside].map(redrawer);
  /** @type {string | undefined} */
  let counted;

  async function readRecord() {
    /** @type {PlayerRecord} */
    const record = await api.get("/player", { name });
    setTitle(record.name);
    drawHeading([record.name, record.total], () => [
      h("div", h("h1", record.name), h("p.small.muted", t.goesByName)),
      totals(record.total),
    ]);
    drawAside(record, () => [headToHead(record), scenariosSection(record), tournamentsSection(record)]);
  }

  /**
   * Adding up a long career is more work than a page of it, so it is done only when that page changes,
   * and now and then for what no page shows, such as a slip.
   * @param {string} status
   * @param {Listing[]} matches
   */
  async function onRead(status, matches) {
    const occasion = JSON.stringify([matches, Math.floor(Date.now() / RECOUNT_MS)]);
    if (status === "live") live.hidden = !matches.length;
    else if (occasion !== counted) {
      await readRecord();
      counted = occasion;
    }
  }

  const { lists, scenarios, live, finished } = matchLists(api, { name, onRead });
  await keepFresh(...lists);
  const narrowing = h(".row.narrowing", scenarios, searchForm(t.search, ...lists));
  const matches = h(".stack", h(".row.spread", h("h2", t.matches), narrowing), live, finished);
  return h(".stack.career", heading, h(".parts", matches, aside), h("p.small.muted", t.whatCounts));
}

function nobody() {
  setTitle(t.nobody);
  const search = h("a.button", { href: `/?${new URLSearchParams({ q: name })}` }, t.searchInstead);
  return h(".stack", h("h1", t.nobody), h("p", name && t.nobodyCalled(name), t.whoHasAPage), h("p", search));
}
