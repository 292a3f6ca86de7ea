// @ts-check
// What a name's results add up to: in all, against each opponent, in each scenario and in tournaments.

import { table } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { dateAndTime } from "../../lib/language.js";
import { nameLink } from "../../lib/names.js";
import terms from "../../lib/terms.js";
import { ownResult, scoreInWords } from "../../listing/row.js";
import { keepChoice } from "../../tournament/redrawing.js";
import t from "./strings.js";

/** @import { CountedSlip, PlayerRecord, Tally } from "server" */

const OPPONENTS_IN_SIGHT = 10;
/** @type {("won" | "drawn" | "lost")[]} */
const RESULTS = ["won", "drawn", "lost"];

/** @param {Tally} tally */
export function totals(tally) {
  const played = tally.won + tally.drawn + tally.lost;
  const figures = [
    ["played", played],
    ...RESULTS.map((result) => [result, tally[result]]),
    ["kills", `${tally.kills}–${tally.kills_against}`],
  ];
  const tiles = figures.map(([key, value]) =>
    h("div", { class: key }, h("dt", t.totals[key]), h("dd", value)),
  );
  return h(".panel.stack.totals", h("dl", tiles), played > 0 && bar(tally));
}

/** @param {PlayerRecord} record */
export function headToHead({ opponents }) {
  if (!opponents.length) return null;
  /** @param {typeof opponents} some */
  const rows = (some) =>
    tallies(
      t.opponent,
      some.map(({ name, tally }) => [nameLink({ id: name }), tally]),
    );
  const rest = opponents.slice(OPPONENTS_IN_SIGHT);
  const more = h("summary.small", { onclick: keepChoice }, t.moreOpponents(rest.length));
  return section(
    t.headToHead,
    rows(opponents.slice(0, OPPONENTS_IN_SIGHT)),
    rest.length > 0 && h("details", { "data-key": "opponents" }, more, rows(rest)),
  );
}

/** @param {PlayerRecord} record */
export function scenariosSection({ scenarios }) {
  /** @type {[string, Tally][]} */
  const rows = Object.entries(scenarios).map(([scenario, tally]) => [terms.scenario[scenario], tally]);
  return rows.length > 0 && section(t.byScenario, tallies(t.scenario, rows));
}

/** @param {PlayerRecord} record */
export function tournamentsSection({ tournaments }) {
  const entries = tournaments.map(({ id, title, created_at, slips }) =>
    h(
      "li",
      h("b", h("a", { href: `/tournaments/${id}` }, title)),
      h("p.small.muted", dateAndTime(created_at)),
      slips.length > 0 && h("ul.plain.slips.small", { "aria-label": t.slips }, slips.map(slipLine)),
    ),
  );
  const hasSlips = tournaments.some(({ slips }) => slips.length);
  return (
    entries.length > 0 &&
    section(t.tournaments, h("ul.plain.entered", entries), hasSlips && h("p.small.muted.note", t.aboutSlips))
  );
}

/** @param {CountedSlip} counted */
function slipLine({ round, opponent, side, result, slip }) {
  const score = slip.forfeit ? t.forfeit : scoreInWords(/** @type {any} */ (slip), side);
  const about = h("div", t.round(round), nameLink({ id: opponent }), h("p.muted", score));
  return h("li", about, ownResult(result));
}

/**
 * @param {string} title
 * @param {...unknown} content
 */
const section = (title, ...content) =>
  h("section.stack", { "aria-label": title }, h("h2", title), h(".panel.flush", content));

/**
 * @param {string} heading
 * @param {[unknown, Tally][]} rows
 */
function tallies(heading, rows) {
  const headings = RESULTS.map((result) => ({
    number: h("abbr", { title: t.totals[result] }, t.brief[result]),
  }));
  const cells = rows.map(([label, tally]) => [
    [label, bar(tally)],
    ...RESULTS.map((result) => tally[result]),
  ]);
  return table([heading, ...headings], cells);
}

/**
 * It only pictures the figures beside it.
 * @param {Tally} tally
 */
function bar(tally) {
  const parts = RESULTS.filter((result) => tally[result]);
  const spans = parts.map((result) => h("span", { class: result, style: { "flex-grow": tally[result] } }));
  return h(".shares", { "aria-hidden": true }, spans);
}
