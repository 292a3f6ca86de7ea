// @ts-check
// The papers of a round.

import { sideMark, table } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { language } from "../../lib/language.js";
import terms from "../../lib/terms.js";
import { fitted } from "../../tournament/fitting.js";
import { figuresOf, OUTCOMES } from "../../tournament/slip.js";
import slips from "../../tournament/slip-strings.js";
import words from "../../tournament/strings.js";
import { otherSide, SIDES, seatsByName, teamName } from "../../tournament/view.js";
import t from "./strings.js";

/** @import { ShownRound } from "server" */
/** @import { View } from "../../tournament/view.js" */

/** A column's lines share the sheet's height, but are never taller or shorter than these many would be. */
const LINES = { fewest: 28, most: 64 };

/**
 * Every field fits on one sheet: a large one in smaller type, and the largest in two columns.
 * @param {View} view
 * @param {ShownRound} round
 */
export function pairingsSheet(view, round) {
  const rows = seatsByName(view, round, language).map(({ name, pairing, side, hasBye }) =>
    pairing && side
      ? [
          fitted(h("b", name)),
          h("b", pairing.table),
          [sideMark(side), terms.side[side]],
          fitted(teamName(view, pairing[otherSide(side)])),
        ]
      : [fitted(h("b", name)), "–", "", hasBye ? words.bye : words.sitsOut],
  );
  const height = rows.length > LINES.most ? Math.ceil(rows.length / 2) : rows.length;
  const columns = [rows.slice(0, height), rows.slice(height)].filter((column) => column.length);
  const headings = [words.team, { number: words.table }, t.side, t.opponent];
  return h(
    "section.wall-sheet",
    { style: { "--lines": Math.max(height, LINES.fewest) } },
    h("header", fitted(view.tournament.title), h("h2", words.round(round.number))),
    h(".halves", [columns.map((column) => table(headings, column))]),
  );
}

/**
 * A slip reads in the order that the desk takes it, and shows the key for each result.
 * @param {View} view
 * @param {ShownRound} round
 */
export function resultSlips(view, round) {
  const digits = String(round.pairings.length).length;
  const each = round.pairings.map((pairing) => {
    const number = words.tableNumber(String(pairing.table).padStart(digits, "0"));
    const outcomes = Object.entries(OUTCOMES).map(([key, { winner }]) =>
      h("span", h("span.tick"), h("b", key), " ", slips.outcomes[key](winner && terms.side[winner])),
    );
    return h(
      "article.result-slip",
      h("header", h("h2", number), h("b", words.round(round.number)), fitted(view.tournament.title)),
      h(".sides", [
        SIDES.map((side) =>
          fitted(sideMark(side), `${terms.side[side]} `, h("b", teamName(view, pairing[side]))),
        ),
      ]),
      h(".outcomes", outcomes),
      h(".boxes", [figuresOf(view.carrier_hp).map((field) => h("span", t.figures[field]))]),
      h(".signatures", [SIDES.map((side) => h("span", t.signature(terms.side[side])))]),
    );
  });
  return h(".result-slips", each);
}
