// @ts-check
// One match in a list: who played, the score, the result and the length.

import { badge, resultInWords, sideMark } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateAndTime } from "../lib/language.js";
import terms from "../lib/terms.js";
import { withToken } from "../lib/tokens.js";
import { lineUp, titleOf } from "../match/reading.js";
import t from "./strings.js";

/** @import { Listing, MatchScore, Result, Side } from "server" */

/** @type {Side[]} */
const SIDES = ["red", "blue"];
const TONES = { won: "good", drawn: null, lost: "bad" };
/** @type {Record<string, keyof typeof t.how>} */
const CUT_SHORT = {
  "turn.limit": "conceded",
  "deadline.claim": "forfeit",
  "ruling.forfeit": "forfeit",
  "ruling.result": "awarded",
};

/**
 * @param {Listing & { showsCloseness: boolean }} match
 * @param {string | null} token
 */
export function matchRow(match, token) {
  const { result, score, disputes = 0 } = match;
  const facts = [
    match.title && terms.scenario[match.scenario],
    match.dice === "joint" && terms.dice.joint,
    dateAndTime(match.created_at),
  ];
  const marks = [
    match.private && badge(null, icon("lock"), t.private),
    disputes > 0 && badge("warn", icon("flag"), t.disputes(disputes)),
    match.set_aside && badge(null, t.setAside),
  ];
  const course = [
    lengthOf(match),
    result && t.how[CUT_SHORT[result.rule]],
    match.showsCloseness && score?.closeness != null && t.closeness(score.closeness),
  ];
  return h(
    "a.listing",
    { href: withToken(`/matches/${match.id}`, match.private && token) },
    h(".title", h("b", titleOf(match)), h("span.small.muted", facts.filter(Boolean).join(" · "))),
    h(".sides.small", [SIDES.map((side) => sideLine(match, side))]),
    h(
      ".outcome",
      h(".row", marks, outcome(match)),
      h("span.small.muted", course.filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {Listing} match */
export const lengthOf = ({ score, result }) => score && (result ? t.length : t.turn)(score.turns);

/** @param {"won" | "drawn" | "lost"} result */
export const ownResult = (result) => badge(TONES[result], t.results[result]);

/**
 * The score on one line, with the figures of the `first` side first.
 * @param {Pick<MatchScore, "kills" | "carrier_hp">} score
 * @param {Side} first
 */
export function scoreInWords({ kills, carrier_hp }, first = "red") {
  const sides = first === "red" ? SIDES : SIDES.toReversed();
  const both = (/** @type {typeof kills} */ figures) => sides.map((side) => figures[side]).join("–");
  return [carrier_hp && `${t.carrierHp} ${both(carrier_hp)}`, `${t.killsMade} ${both(kills)}`]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Listing} match
 * @param {Side} side
 */
function sideLine({ players, result, score }, side) {
  /**
   * @param {string[]} words Those before the figure, and those after it.
   * @param {number | undefined} number
   */
  const figure = ([before, after], number) => h("span.figure", before, h("span", number), after);
  return h(
    "div",
    { class: result?.winner === side && "winner" },
    h("span.names", sideMark(side), lineUp(players, side) || terms.side[side]),
    score?.carrier_hp && figure(t.hp, score.carrier_hp[side]),
    score && figure(t.kills(score.kills[side]), score.kills[side]),
  );
}

/** @param {Listing} match */
function outcome({ result, spectator_delay_s, named_side, set_aside }) {
  if (result && named_side && !set_aside) return ownResult(resultFor(named_side, result));
  if (result) return badge(null, resultInWords(result));
  return spectator_delay_s ? badge("warn", icon("clock"), t.delayed) : badge("good", h("span.pulse"), t.live);
}

/**
 * A forfeit with no winner is a loss for both.
 * @param {Side} side
 * @param {Result} result
 */
function resultFor(side, { winner, rule }) {
  if (winner === side) return "won";
  return winner || CUT_SHORT[rule] === "forfeit" ? "lost" : "drawn";
}
