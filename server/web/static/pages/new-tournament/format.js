// @ts-check
// The fields that say how a tournament is paired and scored.

import { choicesOf, fieldsOf } from "../../forms/fields.js";
import { fill, h } from "../../lib/dom.js";
import { scenarioOf } from "../../lib/terms.js";
import { SYSTEMS } from "../../organising/systems.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

/** @import { TieBreak, TournamentSheet } from "server" */
/** @typedef {TournamentSheet & { setup: { scenario: string } }} Sheet */

const MOST_POINTS = 100;
const USUAL_POINTS = { win: 3, draw: 1, loss: 0 };

/**
 * `redraw` is called when other fields come or go. What a hidden field held is kept, in case it comes back.
 * @param {Sheet} sheet
 * @param {() => void} redraw
 */
export function formatFields(sheet, redraw) {
  const { choice, number } = /** @type {any} */ (fieldsOf(sheet));
  const system = choice("system", t.system, choicesOf(words.systems), { changed: redraw });
  const { isBracket } = SYSTEMS[sheet.system];
  const drawnTies = choice("drawn_ties", t.drawnTies, choicesOf(t.drawnTieRules));
  const changed = () => drawnTies.toggleAttribute("hidden", !(isBracket || sheet.top_cut));
  system.append(h("small", t.aboutSystems[sheet.system]));
  changed();
  return h(
    ".fields.roomy",
    system,
    !isBracket && [
      number("rounds", t.rounds, { min: 1, max: 200, hint: t.aboutRounds }),
      number("top_cut", t.topCut, { min: 2, max: 128, hint: t.aboutTopCut, changed }),
    ],
    choice("first_round", isBracket ? t.seeds : t.firstRound, choicesOf(t.firstRounds)),
    drawnTies,
  );
}

/** @param {Sheet} sheet */
export function scoringFields(sheet) {
  sheet.points ??= {};
  const { number } = /** @type {any} */ (fieldsOf(sheet.points, "points"));
  const points = Object.entries({ ...USUAL_POINTS, bye: t.asAWin }).map(([key, placeholder]) =>
    number(key, t.points[key], { max: MOST_POINTS, placeholder }),
  );
  return [h(".fields", points), tieBreakFields(sheet), h("p.small.muted", t.aboutTieBreaks)];
}

/**
 * The sheet with only what its system and its scenario can take.
 * @param {Sheet} sheet
 */
export function applicable(sheet) {
  const { rounds, top_cut, drawn_ties, ...rest } = sheet;
  const { isBracket } = SYSTEMS[sheet.system];
  return {
    ...rest,
    ...(!isBracket && { rounds, top_cut }),
    ...((isBracket || top_cut) && { drawn_ties }),
    tie_breaks: sheet.tie_breaks && tieBreaksOf(sheet),
  };
}

/**
 * One list for each place in the order, and one to add another.
 * @param {Sheet} sheet
 */
function tieBreakFields(sheet) {
  const element = h(".fields.tie-breaks");
  const offered = offeredBy(sheet);

  function draw() {
    const order = tieBreaksOf(sheet);
    const choices = [[undefined, t.noTieBreak], ...offered.map((name) => [name, t.tieBreaks[name]])];
    const lists = offered.slice(0, order.length + 1).map((_, place) => {
      const chosen = { name: order[place] };
      const changed = () => choose(order, place, chosen.name);
      return fieldsOf(chosen).choice("name", t.tieBreak(place + 1), choices, { changed });
    });
    fill(element, lists);
  }

  /**
   * One that had another place changes places with what was here.
   * @param {TieBreak[]} order
   * @param {number} place
   * @param {TieBreak | undefined} name
   */
  function choose(order, place, name) {
    const next = [...order, undefined].map((old, at) =>
      at === place ? name : name && old === name ? order[place] : old,
    );
    sheet.tie_breaks = next.filter((each) => each !== undefined);
    draw();
    const lists = element.querySelectorAll("select");
    lists[Math.min(place, lists.length - 1)].focus();
  }

  draw();
  return element;
}

/** @param {Sheet} sheet */
function offeredBy({ setup }) {
  const all = /** @type {TieBreak[]} */ (Object.keys(t.tieBreaks));
  return all.filter((name) => name !== "carrier_damage" || scenarioOf(setup).carriers);
}

/** @param {Sheet} sheet */
function tieBreaksOf(sheet) {
  return (sheet.tie_breaks ?? SYSTEMS[sheet.system].tieBreaks).filter((name) =>
    offeredBy(sheet).includes(name),
  );
}
