// @ts-check
// A result slip as it is typed, and as the server takes it. `whole` is a carrier's HP, if there are any.

import { otherSide } from "./view.js";

/** @import { BySide, Side, Slip } from "server" */

/**
 * @typedef {"redKills" | "blueKills" | "redHp" | "blueHp"} Figure
 * @typedef {"outcome" | Figure} Field
 * @typedef {Record<Field, string>} Typed
 */

const MOST_KILLS = 999;

/**
 * By the key that enters each. On a keypad, a forfeit is at the top of its result's column.
 * @type {Record<string, { winner: Side | null, forfeit: boolean }>}
 */
export const OUTCOMES = {
  1: { winner: "red", forfeit: false },
  2: { winner: "blue", forfeit: false },
  3: { winner: null, forfeit: false },
  7: { winner: "red", forfeit: true },
  8: { winner: "blue", forfeit: true },
  9: { winner: null, forfeit: true },
};
export const NO_RESULT = "-";
/** @type {Typed} */
export const BLANK = { outcome: "", redKills: "", blueKills: "", redHp: "", blueHp: "" };

/**
 * In the order of the desk's grid, the form and the printed slip.
 * @param {number | null} whole
 * @returns {Figure[]}
 */
export const figuresOf = (whole) =>
  whole ? ["redKills", "blueKills", "redHp", "blueHp"] : ["redKills", "blueKills"];

/** @param {Field} field */
export const isHp = (field) => field.endsWith("Hp");

/**
 * @param {Field} field
 * @param {number | null} whole
 */
export const mostOf = (field, whole) => (whole && isHp(field) ? whole : MOST_KILLS);

/**
 * A forfeit has no figures, and nor has a slip that says there is no result.
 * @param {Typed} typed
 * @param {number | null} whole
 * @returns {Field[]}
 */
export function fieldsOf({ outcome }, whole) {
  return outcome === NO_RESULT || OUTCOMES[outcome]?.forfeit ? ["outcome"] : ["outcome", ...figuresOf(whole)];
}

/**
 * @param {Field} field
 * @param {string} text
 * @param {number | null} whole
 */
export function isValid(field, text, whole) {
  if (field === "outcome") return text === NO_RESULT || text in OUTCOMES;
  return /^\d+$/.test(text) && Number(text) <= mostOf(field, whole);
}

/**
 * The first field that is empty or wrong.
 * @param {Typed} typed
 * @param {number | null} whole
 */
export const firstFault = (typed, whole) =>
  fieldsOf(typed, whole).find((field) => !isValid(field, typed[field], whole));

/**
 * @param {Typed} typed It has no fault.
 * @param {number | null} whole
 * @returns {Slip | null}
 */
export function slipOf(typed, whole) {
  const outcome = OUTCOMES[typed.outcome];
  if (!outcome || outcome.forfeit) return outcome ?? null;
  const kills = { red: Number(typed.redKills), blue: Number(typed.blueKills) };
  return {
    ...outcome,
    kills,
    carrier_hp: whole ? { red: Number(typed.redHp), blue: Number(typed.blueHp) } : null,
  };
}

/** @param {Slip} slip */
export const outcomeOf = ({ winner, forfeit = false }) =>
  Object.keys(OUTCOMES).find((key) => OUTCOMES[key].winner === winner && OUTCOMES[key].forfeit === forfeit) ??
  "";

/**
 * @param {Slip | null} slip
 * @param {number | null} whole
 * @returns {Typed}
 */
export function typedOf(slip, whole) {
  if (!slip || slip.forfeit) return { ...BLANK, outcome: slip ? outcomeOf(slip) : NO_RESULT };
  const { kills, carrier_hp } = slip;
  return {
    outcome: outcomeOf(slip),
    redKills: String(kills?.red ?? 0),
    blueKills: String(kills?.blue ?? 0),
    redHp: String(carrier_hp?.red ?? whole ?? ""),
    blueHp: String(carrier_hp?.blue ?? whole ?? ""),
  };
}

/**
 * The same result, were the two teams on each other's sides.
 * @param {Typed} typed
 * @returns {Typed}
 */
export function withSidesSwapped({ outcome, redKills, blueKills, redHp, blueHp }) {
  const { winner, forfeit } = OUTCOMES[outcome] ?? {};
  const swapped = winner ? outcomeOf({ winner: otherSide(winner), forfeit }) : outcome;
  return { outcome: swapped, redKills: blueKills, blueKills: redKills, redHp: blueHp, blueHp: redHp };
}

/**
 * @param {Slip | null} one
 * @param {Slip | null} other
 */
export function isSameSlip(one, other) {
  /** @param {Slip | null} slip */
  const facts = (slip) =>
    slip &&
    [
      outcomeOf(slip),
      slip.kills?.red ?? 0,
      slip.kills?.blue ?? 0,
      slip.carrier_hp?.red,
      slip.carrier_hp?.blue,
    ].join();
  return facts(one) === facts(other);
}

/**
 * Whether the figures point to another result. The rules go by carrier HP, and then by kills. It may be
 * right even so, as after a concession.
 * @param {Slip | null} slip
 */
export function contradictsItself(slip) {
  if (!slip || slip.forfeit) return false;
  const hasFigures = slip.carrier_hp || slip.kills?.red || slip.kills?.blue;
  return Boolean(hasFigures) && (leader(slip.carrier_hp) ?? leader(slip.kills)) !== slip.winner;
}

/** @param {BySide | null | undefined} figures */
function leader(figures) {
  if (!figures || figures.red === figures.blue) return null;
  return figures.red > figures.blue ? "red" : "blue";
}
