// @ts-check
// A tournament as its pages hold it, and what they look up in it.

/** @import { ShownPairing, ShownRound, ShownStandings, Side, TournamentOverview } from "server" */
/** @import { UnpairedRound, WaitingMatch } from "server" */

/**
 * The board's overview, with its other parts. `pairings` is a list of rounds.
 * @typedef {TournamentOverview & {
 *   pairings: ShownRound[], unpaired: UnpairedRound[], standings: ShownStandings, waiting: WaitingMatch[]
 * }} View
 */

/** @type {Side[]} */
export const SIDES = ["red", "blue"];

/** @param {Side} side */
export const otherSide = (side) => (side === "red" ? "blue" : "red");

/**
 * @param {Pick<View, "teams">} view
 * @param {string} id
 */
export const teamName = ({ teams }, id) => teams.find((team) => team.id === id)?.name ?? id;

/**
 * @param {{ red: string, blue: string }} pairing
 * @param {string | null | undefined} team
 */
export const sideOf = (pairing, team) => SIDES.find((side) => pairing[side] === team);

/** @param {ShownRound} round */
export const outstanding = (round) => round.pairings.filter(({ status }) => status === "playing");

/**
 * The round that the hall is playing. It may not be the latest, as a round robin can be paired ahead.
 * @param {View} view
 * @returns {ShownRound | undefined}
 */
export const currentRound = ({ pairings }) =>
  pairings.find((round) => outstanding(round).length > 0) ?? pairings.at(-1);

/**
 * Every team of a round once, in order of name. One with no `pairing` has a bye or sits out.
 * @param {View} view
 * @param {ShownRound} round
 * @param {string} language
 * @returns {{ name: string, pairing?: ShownPairing, side?: Side, hasBye?: boolean }[]}
 */
export function seatsByName(view, { pairings, byes, absent }, language) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return [
    ...pairings.flatMap((pairing) =>
      SIDES.map((side) => ({ name: teamName(view, pairing[side]), pairing, side })),
    ),
    ...[...byes, ...absent].map((team) => ({ name: teamName(view, team), hasBye: byes.includes(team) })),
  ].sort((one, other) => compare(one.name, other.name));
}
