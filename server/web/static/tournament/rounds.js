// @ts-check
// A tournament's pairings and results, round by round.

import { badge, sideMark } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { keyChanges } from "./keys.js";
import { teamLink } from "./links.js";
import { keepChoice } from "./redrawing.js";
import { provisionalMark } from "./standings.js";
import t from "./strings.js";
import { currentRound, outstanding, SIDES, teamName } from "./view.js";

/** @import { ShownPairing, ShownRound, Slip } from "server" */
/** @import { View } from "./view.js" */

/**
 * The latest round comes first. Those that need no more attention are folded away.
 * @param {View} view
 * @param {(match: string, page?: string) => string} linkTo Where a pairing's match is.
 * @param {(round: ShownRound, pairing: ShownPairing) => unknown} [controls] The page's own.
 * @param {((team: string) => boolean) | null} [isSought] Which teams to show, in every round.
 */
export function roundsSection(view, linkTo, controls = () => null, isSought = null) {
  const isShown = isSought ?? (() => true);

  /**
   * @param {ShownRound} round
   * @param {string} key
   * @param {boolean} counts
   */
  function list(round, key, counts) {
    /** @param {ShownPairing} pairing */
    function row(pairing) {
      const { table, match, status, reported, has_play } = pairing;
      // A table that played on paper, or was taken back, leaves a match with nothing in it.
      const link =
        match &&
        (has_play || (counts && !reported)) &&
        h("a.button.small", { href: linkTo(match) }, status === "playing" ? t.watch : t.replay);
      return h(
        "li",
        { "data-key": `${key} ${table}` },
        tableNumber(table),
        versus(view, pairing, teamLink),
        figures(pairing.score),
        h(
          ".row.marks",
          (counts || pairing.score) && marks(view, pairing),
          link,
          counts && controls(round, pairing),
        ),
      );
    }
    /** @param {string} label */
    const idle = (label) => (/** @type {string} */ team) =>
      h("li", h("span.table-number"), h(".what", h("span", teamLink(view, team))), badge(null, label));
    return h(
      "ul.entries.plain.panel.flush",
      round.pairings.filter(({ red, blue }) => isShown(red) || isShown(blue)).map(row),
      round.byes.filter(isShown).map(idle(t.bye)),
      round.absent.filter(isShown).map(idle(t.sitsOut)),
    );
  }

  const current = currentRound(view);
  const rounds = view.pairings.toReversed().map((round, age) => {
    const [name, toCome] = [t.round(round.number), outstanding(round).length];
    const isUnsettled = round.pairings.some(({ status, differs }) => status === "provisional" || differs);
    const open = Boolean(isSought || age === 0 || round === current || isUnsettled || round.key_changes);
    const facts = [stageOf(view, round), round.by_hand && t.byHand, toCome > 0 && t.outstanding(toCome)];
    const heading = [h("h3", name), h("span.small.muted", facts.filter(Boolean).join(" · "))];
    const body = [list(round, name, true), round.key_changes && keyChanges(view, round, linkTo)];
    return h(
      "section",
      { "aria-label": name },
      folded(isSought ? `${name} sought` : name, open, heading, body),
    );
  });
  const takenBack = view.unpaired.map(({ round, reason }, index) => {
    const heading = [h("h3", t.takenBack(round.number)), h("span.small.muted", reason)];
    const body = [h("p.small.muted", t.aboutTakenBack), list(round, `back ${index}`, false)];
    return h(".taken-back", folded(`back ${index}`, false, heading, body));
  });
  const hasSlips = view.pairings.some((round) => round.pairings.some(({ reported }) => reported));
  return h(
    "section.stack.rounds",
    h("h2", t.pairings),
    rounds.length ? rounds : h("p.panel.empty", t.noRounds),
    takenBack.reverse(),
    randomDraw(view),
    hasSlips && h("p.small.muted", t.aboutReported),
  );
}

/**
 * @param {View} view
 * @param {{ red: string, blue: string, winner?: string | null }} pairing
 * @param {(view: View, team: string) => unknown} [named]
 */
export function versus(view, pairing, named = teamName) {
  const seats = SIDES.map((side) => {
    const won = pairing[side] === pairing.winner;
    return h(won ? "b" : "span", sideMark(side), named(view, pairing[side]), won && [" ", icon("check")]);
  });
  return h(".what", seats);
}

/** @param {number} table */
export const tableNumber = (table) =>
  h("b.table-number", h("span.unseen", t.tableNumber(table)), h("span", { "aria-hidden": true }, table));

/**
 * What a knockout's round is called, such as the semi-finals.
 * @param {View} view
 * @param {ShownRound} round
 */
export function stageOf({ standings }, { number }) {
  const stage = standings.bracket?.stages.find(({ round }) => round === number);
  return stage && t.stage(stage.ties.length * 2);
}

/** @param {Slip | null} score */
function figures(score) {
  if (!score || score.forfeit) return null;
  /** @param {string} label */
  const line = (label, { red = 0, blue = 0 } = {}) =>
    h("span", h("span.muted", label), " ", h("b", `${red}–${blue}`));
  return h(
    ".figures.small",
    line(t.kills, score.kills),
    score.carrier_hp && line(t.carrierHp, score.carrier_hp),
  );
}

/**
 * @param {View} view
 * @param {ShownPairing} pairing
 */
function marks(view, { status, winner, forfeit, reported, reports, differs }) {
  if (status === "hidden") return badge(null, icon("lock"), t.hidden);
  if (status === "playing" && reports.length)
    return badge("warn", reports.length > 1 ? t.disputed : t.unconfirmed);
  if (status === "playing") return badge("good", t.playing);
  return [
    status === "provisional" && provisionalMark(),
    !winner && badge(null, forfeit ? t.bothForfeit : t.draw),
    winner && (forfeit ? badge(null, t.byForfeit) : h("span.unseen", t.wins(teamName(view, winner)))),
    reported && badge(null, t.reported),
    differs && badge("warn", t.differs),
  ];
}

/** @param {View} view */
function randomDraw(view) {
  if (view.first_round !== "random") return null;
  if (!view.draw.length) return h("p.small.muted", t.drawToCome);
  const order = h("ol.drawn", [view.draw.map((team) => h("li", teamName(view, team)))]);
  return folded("draw", false, h("h3", t.randomDraw), [h("p.small.muted", t.aboutDraw), order]);
}

/**
 * @param {string} key
 * @param {boolean} open
 * @param {unknown} heading
 * @param {unknown} body
 */
const folded = (key, open, heading, body) =>
  h("details", { "data-key": key, open }, h("summary", { onclick: keepChoice }, heading), body);
