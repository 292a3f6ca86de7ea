// @ts-check
// What a state of the match asks of the reader.

/** @import { State } from "server" */
/** @typedef {{ id: string, isReferee: boolean, isJoint: boolean }} Reader */

import { captainId, captainsSide, own, SIDES, unreadySides } from "../../match/reading.js";

const AWAITING_ME = ["ready", "first", "react", "movement", "action"];

/** @param {string} moment */
export const asksSomething = (moment) => AWAITING_ME.includes(moment);

/**
 * One of AWAITING_ME, or else why nothing is asked of the reader.
 * @param {State} state
 * @param {Reader} reader
 */
export function momentOf(state, reader) {
  const { result, ledger, phase, reaction, units } = state;
  const { id, isReferee, isJoint } = reader;
  const player = own(state.players, id);
  const sides = SIDES.filter((side) => isReferee || side === player?.side);
  if (result) return "over";
  if (ledger.paused) return "paused";
  const [unready, readies] = [
    unreadySides({ ledger: { commitment: ledger.commitment } }),
    isJoint ? [captainsSide(state, id)] : sides,
  ];
  if (unready.length) return unready.some((side) => readies.includes(side)) ? "ready" : "unready";
  if (!phase) return "first";
  if (reaction) {
    // A captain may decline for a teammate who has walked off, so is asked too.
    const isAsked = reaction.units.some((unit) => speaksFor(state, reader, units[unit].player));
    return isAsked || captainId(state, reaction.side) === id ? "react" : "reacting";
  }
  if (!sides.includes(phase.side)) return "waiting";
  return phase.done?.includes(id) && !player.commands_side ? "done" : phase.kind;
}

/**
 * @param {State} state
 * @param {Reader} reader
 * @param {string} player
 */
export function speaksFor({ players }, { id, isReferee }, player) {
  const self = own(players, id);
  return isReferee || player === id || (self?.commands_side && players[player].side === self.side);
}
