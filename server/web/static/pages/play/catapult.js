// @ts-check
// Over the board: the way to the catapult, and what the plan means for the launch.

import { fill, h } from "../../lib/dom.js";
import { isOnCatapult } from "./ground.js";
import { toCatapult, wayToCatapult } from "./pointing.js";
import t from "./strings.js";

/** @import { Preview } from "server" */

/** @param {any} plan */
export function catapultBar(plan) {
  const note = h("p.launch", { role: "status" });
  const button = h("button.small", { onclick: () => toCatapult(plan) }, t.toCatapult);
  plan.watch(() => {
    /** @type {Preview["launch"]} */
    const launch = plan.preview?.launch;
    const way = wayToCatapult(plan);
    fill(note, launch ? t.asThePhaseEnds(launch.text) : missesTheCatapult(plan) && t.noLaunch);
    note.classList.toggle("stopped", launch?.type !== "unit_launched");
    button.hidden = !way || (way.deed === plan.deed && plan.wanted === way.option.catapult);
  });
  return h(".catapult-bar", note, button);
}

/**
 * Whether a move on deck that launches nobody was pointed at the spot.
 * @param {any} plan
 */
function missesTheCatapult({ seat, piece, preview, wanted }) {
  if (!(preview?.move && wanted && piece.level === "deck")) return false;
  return isOnCatapult(seat.timeline.setup, seat.state.carriers[piece.side], wanted);
}
