// @ts-check
// The live or the finished matches, a page at a time, and the choices that narrow and order them.

import { h } from "../lib/dom.js";
import { choiceForm, chosen, PagedList, searched } from "../lib/lists.js";
import terms from "../lib/terms.js";
import { matchRow } from "./row.js";
import t from "./strings.js";

/** @import { Listing } from "server" */
/** @import { Api } from "../lib/api.js" */

const PAGE = 10;

/** @type {Record<string, string>} */
const SCENARIOS = { "": t.everyScenario, ...terms.scenario };
const ORDERS = { "": t.orders.newest, closest: t.orders.closest };

/**
 * Both lists, in their sections, and the choice of scenario for a page to put above them.
 * @param {Api} api
 * @param {object} [options]
 * @param {string} [options.name] Only the matches of this player or team.
 * @param {(status: string, matches: Listing[]) => unknown} [options.onRead]
 */
export function matchLists(api, { name, onRead } = {}) {
  /** @param {"live" | "finished"} status */
  function list(status) {
    const order = () => (status === "finished" ? chosen("sort", ORDERS) : "");
    return new PagedList({
      name: status,
      async read(before) {
        const [scenario, sort] = [chosen("scenario", SCENARIOS), order()];
        const asked = { status, q: searched(), scenario, name, sort, before, limit: PAGE };
        /** @type {{ matches: Listing[], next: string | null }} */
        const { matches, next } = await api.get("/matches", asked);
        await onRead?.(status, matches);
        return { items: matches.map((match) => ({ ...match, showsCloseness: Boolean(sort) })), next };
      },
      row: (match) => h("li", matchRow(match, api.token)),
      turns: () => order() && t.turns,
      whenEmpty() {
        if (searched()) return t.nothingFound;
        if (chosen("scenario", SCENARIOS)) return t.noneOfScenario[status];
        return name ? t.noneRecorded : t.none[status];
      },
    });
  }

  const lists = [list("live"), list("finished")];
  const [live, finished] = lists;
  const rule = h("p.small.muted.rule", t.aboutCloseness);
  const showRule = () => rule.toggleAttribute("hidden", !chosen("sort", ORDERS));
  const order = choiceForm("sort", t.order, ORDERS, finished);
  order.addEventListener("change", showRule);
  showRule();
  return {
    lists,
    scenarios: choiceForm("scenario", t.scenario, SCENARIOS, live, finished),
    live: h("section.matches.live", h("header", h("h3.eyebrow", t.live)), live.element),
    finished: h(
      "section.matches.finished",
      h("header", h("h3.eyebrow", t.finished), order),
      rule,
      finished.element,
    ),
  };
}
