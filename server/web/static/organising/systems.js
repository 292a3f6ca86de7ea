// @ts-check
// What the organiser's pages need to know of each tournament system. A test holds it to the domain's.

/** @import { System, TieBreak } from "server" */

/**
 * @typedef {object} Traits
 * @property {boolean} isScheduled Who meets whom is fixed by round 1, so it takes no late entry.
 * @property {boolean} isBracket It has neither a number of rounds nor a top cut.
 * @property {TieBreak[]} tieBreaks Unless the organiser chooses others.
 */

/** @type {Record<System, Traits>} */
export const SYSTEMS = {
  swiss: {
    isScheduled: false,
    isBracket: false,
    tieBreaks: ["buchholz", "sonneborn_berger", "kill_difference"],
  },
  round_robin: {
    isScheduled: true,
    isBracket: false,
    tieBreaks: ["head_to_head", "sonneborn_berger", "kill_difference"],
  },
  knockout: { isScheduled: true, isBracket: true, tieBreaks: [] },
};
