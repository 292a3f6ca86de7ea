// @ts-check
// How far a tournament's tables have got.

import { badge } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import words from "../../tournament/strings.js";
import { teamName } from "../../tournament/view.js";
import t from "./strings/rounds.js";

/** @import { ShownPairing } from "server" */
/** @import { View } from "../../tournament/view.js" */
/** @typedef {ShownPairing & { round: number }} Table */

/** @param {View} view */
export function tablesOf({ pairings: rounds }) {
  const all = rounds.flatMap(({ number, pairings }) => pairings.map((each) => ({ ...each, round: number })));
  return {
    all,
    outstanding: all.filter(({ status }) => status === "playing"),
    // Two reports that are still open disagree, even though neither counts.
    disputed: all.filter(({ status, reports }) => status === "provisional" || reports.length > 1),
  };
}

/**
 * A list of tables by number and teams. Their rounds are named unless all are of the latest.
 * @param {View} view
 * @param {Table[]} tables
 * @param {(table: Table) => unknown} [remark]
 */
export function tableNames(view, tables, remark = () => null) {
  const isLatest = tables.every(({ round }) => round === view.pairings.length);
  const lines = tables.map((each) => {
    const place = [!isLatest && words.round(each.round), words.tableNumber(each.table)]
      .filter(Boolean)
      .join(" · ");
    const teams = words.versus(teamName(view, each.red), teamName(view, each.blue));
    return h("li", h("b", place), " ", teams, " ", remark(each));
  });
  return h("ul.table-names.plain", lines);
}

/**
 * What a round is waiting for, and any round's disputes.
 * @param {View} view
 * @param {number} number
 */
export function progressOf(view, number) {
  const { all, outstanding, disputed } = tablesOf(view);
  const own = all.filter(({ round }) => round === number);
  const done = own.filter(({ status }) => status !== "playing").length;
  const awaited = outstanding.filter((each) => each.round === number && !disputed.includes(each));
  /** @param {Table} table */
  const reported = ({ reports }) =>
    reports.length > 0 && badge(null, t.reportedBy(teamName(view, reports[0].team)));
  return {
    count: badge(done === own.length ? "good" : null, t.resultsIn(done, own.length)),
    lists: [
      disputed.length > 0 &&
        h(
          "section.tables.bad",
          { "aria-label": words.disputed },
          h("h3", words.disputed),
          tableNames(view, disputed),
        ),
      awaited.length > 0 &&
        h(
          "section.tables",
          { "aria-label": t.outstanding },
          h("h3", t.outstanding),
          tableNames(view, awaited, reported),
        ),
    ],
  };
}
