// @ts-check
// A tournament's table, and how it is worked out.

import { badge, notice, table } from "../lib/components.js";
import { h, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { language, listOf } from "../lib/language.js";
import { teamLink } from "./links.js";
import t from "./strings.js";

/** @import { Row } from "server" */
/** @import { View } from "./view.js" */

/** @typedef {"wins" | "draws" | "losses" | "byes" | "forfeits"} Tally */

/**
 * @param {View} view
 * @param {(team: string) => boolean} [isSought] Which teams' rows to show.
 */
export function standingsSection(view, isSought = () => true) {
  const { rows, tie_breaks, provisional, finished, hidden } = view.standings;
  /** @type {Tally[]} */
  const tallies = ["wins", "draws", "losses", "byes"];
  if (rows.some((row) => row.forfeits)) tallies.push("forfeits");
  /** @param {string} key */
  const brief = (key) => ({ number: h("abbr", { title: t.columns[key][1] }, t.columns[key][0]) });
  const headings = [{ number: t.rank }, t.team, ...["points", ...tallies, ...tie_breaks].map(brief)];
  /** @param {Row} row */
  const cells = (row) => [
    row.unranked ? "–" : row.rank,
    teamCell(view, row),
    h("b", row.points),
    ...tallies.map((key) => row[key]),
    ...tie_breaks.map((key) => row.tie_breaks[key]),
  ];
  const shown = rows.filter(({ team }) => isSought(team));
  const grid = set(table(headings, shown.map(cells)), { "data-key": "standings", tabindex: 0 });
  const lastIn =
    view.top_cut && !view.standings.bracket && rows.filter((row) => !row.withdrawn)[view.top_cut - 1];
  if (lastIn && view.pairings.length)
    grid.querySelectorAll("tbody tr")[shown.indexOf(lastIn)]?.classList.add("cut");
  return h(
    "section.stack.standings",
    { "aria-label": t.standings },
    h(".row", h("h2", t.standings), provisional && provisionalMark(), finished && badge("good", t.final)),
    hidden > 0 && notice(null, t.hiddenMatches(hidden)),
    h(".panel.flush", rows.length ? grid : h("p.empty", t.noTeams)),
    rows.length > 0 && legend(view),
  );
}

export const provisionalMark = () => badge("warn", icon("flag"), t.provisional);

/** @param {View} view */
function legend({ standings: { rows, tie_breaks, provisional, bracket }, points, top_cut }) {
  /** @param {string} key */
  const meaning = (key) => [h("b", t.columns[key][0]), " ", t.columns[key][1]];
  const sentences = [
    t.scoring(points),
    bracket ? t.aboutBracketOrder : top_cut && t.aboutCut(top_cut),
    provisional && t.aboutProvisional,
    rows.some((row) => row.unranked) && t.aboutUnranked,
    tie_breaks.length > 0 && t.aboutTieBreaks,
  ];
  return h(
    ".small.muted",
    h("p", sentences.filter(Boolean).join(language === "ja" ? "" : " ")),
    tie_breaks.length > 0 && h("ol", [tie_breaks.map((key) => h("li", meaning(key)))]),
    rows.some((row) => row.forfeits) && h("p", meaning("forfeits")),
  );
}

/**
 * @param {View} view
 * @param {Row} row
 */
function teamCell(view, { team, provisional, withdrawn, unranked }) {
  const { member, absences, pairings } = view;
  const away = withdrawn ? [] : (absences[team] ?? []).filter((round) => round > pairings.length);
  return h(
    ".row",
    h("b", teamLink(view, team)),
    team === member && badge("official", t.you),
    provisional && provisionalMark(),
    withdrawn && badge(null, t.withdrawn),
    unranked && badge(null, t.unranked),
    away.length > 0 && h("span.small.muted", t.willSitOut(listOf(away))),
  );
}
