// @ts-check
// A referee's part of the page: the way to the desk and the disputes, and the matches still in play.

import { entryList } from "../../forms/entries.js";
import { refereeName } from "../../joining/gatherings.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { withToken } from "../../lib/tokens.js";
import { tableNumber, versus } from "../../tournament/rounds.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

/** @import { View } from "../../tournament/view.js" */

/**
 * @param {View} view
 * @param {string} token
 */
export function refereeSection(view, token) {
  const { id, name = null } = view.referees.filter((referee) => referee.id === view.member)[0];
  const title = t.matchesOf(refereeName({ id, name }));
  const rows = view.waiting.map((waiting) => {
    const link = h("a.button", { href: withToken(`/matches/${waiting.match}/referee`, token) }, t.referee);
    const round = h("span.small.muted", words.round(waiting.round));
    return h("li", tableNumber(waiting.table), versus(view, waiting), h(".row", round, link));
  });
  return h(
    "section.stack.own.no-print",
    { "aria-label": title },
    h("h2", title),
    h(
      ".row",
      h(
        "a.button.primary",
        { href: withToken(`/tournaments/${view.tournament.id}/desk`, token) },
        words.desk,
      ),
      h("a.button", { href: withToken("/disputes", token) }, icon("flag"), t.queue),
    ),
    rows.length > 0 && entryList(rows, null),
  );
}
