// @ts-check
// What the projector has to show, cut into screenfuls.

import { sideMark } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { language } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { bracketTree, firstToShow } from "../../tournament/bracket.js";
import { fitted } from "../../tournament/fitting.js";
import words from "../../tournament/strings.js";
import { currentRound, otherSide, seatsByName, teamName } from "../../tournament/view.js";
import t from "./strings.js";

/** @import { Bracket, ShownRound } from "server" */
/** @import { View } from "../../tournament/view.js" */

/**
 * @typedef {{ title: string, draw: () => HTMLElement }} Slide
 * @typedef {{ rows: number, columns: number }} Room How many lines fit on the screen.
 */

const STAGES_A_SLIDE = 3;
/** With more branches than this, a team would wait minutes for the pairings to come round again. */
const MOST_BRANCHES = 4;

/**
 * @param {View} view
 * @param {Room} room
 * @param {string | null} only "pairings" or "standings", for a hall with a screen for each.
 * @returns {Slide[]}
 */
export function slidesOf(view, room, only) {
  const [round, { bracket, finished, rows }] = [currentRound(view), view.standings];
  const pairings = round ? pairingSlides(view, round, room) : [];
  const table = standingSlides(view, room);
  const standings = bracket ? [...bracketSlides(view, bracket, room), ...(finished ? table : [])] : table;
  if (only === "pairings" && round) return pairings;
  if (only === "standings" || finished || !round) return standings;
  // Until somebody has played, the table says nothing.
  const isWorthShowing = bracket ? standings.length <= MOST_BRANCHES : rows.some(({ played }) => played);
  return isWorthShowing ? [...pairings, ...standings] : pairings;
}

/**
 * By name, as that is what a team knows when it looks up.
 * @param {View} view
 * @param {ShownRound} round
 * @param {Room} room
 */
function pairingSlides(view, round, room) {
  const lines = seatsByName(view, round, language).map(({ name, pairing, side, hasBye }) => {
    if (!pairing || !side)
      return [
        fitted(h("b", name)),
        h("b.figure", "–"),
        h("span"),
        fitted(hasBye ? words.bye : words.sitsOut),
      ];
    const isDrawn = pairing.score && !pairing.winner && !pairing.forfeit;
    return [
      fitted(h("b", name), pairing.winner === pairing[side] && [" ", icon("check")], isDrawn && " ="),
      h("b.figure.lit", pairing.table),
      h("span.side", { class: side }, sideMark(side), terms.side[side]),
      fitted(teamName(view, pairing[otherSide(side)])),
    ];
  });
  const headings = () => [
    h("span", words.team),
    h("span.figure", words.table),
    h("span", t.side),
    h("span", t.opponent),
  ];
  return paged(words.pairings, "by-name", headings, lines, room);
}

/**
 * @param {View} view
 * @param {Room} room
 */
function standingSlides({ standings: { rows, tie_breaks, provisional, finished }, pairings }, room) {
  const [first] = tie_breaks;
  const lines = rows.map((row) => [
    h("span.figure", row.unranked || !pairings.length ? "–" : row.rank),
    fitted(h(row.withdrawn ? "span.muted" : "b", row.name ?? row.team)),
    h("b.figure.lit", row.points),
    h("span.figure", [row.wins, row.draws, row.losses].join("–")),
    h("span.figure", first && row.tie_breaks[first]),
  ]);
  /** @param {string[]} keys */
  const heading = (...keys) => h("span.figure", keys.map((key) => words.columns[key]?.[0]).join("–"));
  const headings = () => [
    h("span.figure", words.rank),
    h("span", words.team),
    heading("points"),
    heading("wins", "draws", "losses"),
    heading(first),
  ];
  const title = [words.standings, provisional && words.provisional, finished && words.final]
    .filter(Boolean)
    .join(" · ");
  return paged(title, "by-rank", headings, lines, room);
}

/**
 * A large bracket is shown a branch at a time, from the stage in play.
 * @param {View} view
 * @param {Bracket} bracket
 * @param {Room} room
 */
function bracketSlides(view, bracket, room) {
  const depth = room.columns > 1 ? STAGES_A_SLIDE : 2;
  const stages = bracket.stages.slice(firstToShow(view, bracket, depth)).slice(0, depth);
  const branches = stages[stages.length - 1].ties.length;
  return Array.from({ length: branches }, (_, index) => {
    const branch = stages.map(({ round, ties }) => {
      const size = ties.length / branches;
      return { round, ties: ties.slice(index * size, (index + 1) * size) };
    });
    return {
      title: numbered(words.bracket, index, branches),
      draw: () => bracketTree(view, bracket, branch),
    };
  });
}

/**
 * Shares the lines evenly among as few slides as hold them, so that the last is not nearly empty.
 * @param {string} title
 * @param {string} kind
 * @param {() => unknown} headings
 * @param {unknown[]} lines
 * @param {Room} room
 * @returns {Slide[]}
 */
function paged(title, kind, headings, lines, { rows, columns }) {
  const slides = shared(lines, Math.ceil(lines.length / (rows * columns)));
  return slides.map((own, index) => ({
    title: numbered(title, index, slides.length),
    draw() {
      const lists = shared(own, Math.ceil(own.length / rows)).map((column) =>
        h(
          "div",
          h(".line.headings", headings()),
          column.map((cells) => h(".line", cells)),
        ),
      );
      return h(".lines", { class: kind }, lists);
    },
  }));
}

/**
 * @param {unknown[]} items
 * @param {number} parts
 */
function shared(items, parts) {
  /** @param {number} part */
  const start = (part) => Math.ceil((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(start(part), start(part + 1)));
}

/**
 * @param {string} title
 * @param {number} index
 * @param {number} count
 */
const numbered = (title, index, count) => (count > 1 ? `${title} ${index + 1}/${count}` : title);
