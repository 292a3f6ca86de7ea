// @ts-check
// The deadline on the playing page, with the button that acts on it once the other side has missed it.

/** @import { Seat } from "./seat.js" */

import { confirmed } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import terms from "../../lib/terms.js";
import { createDeadline } from "../../match/deadline.js";
import { remedyFor } from "../../match/timers.js";
import t from "./league-strings.js";

const TICK_MS = 500;

/** @param {Seat & { feed: any }} seat */
export function createRemedy(seat) {
  const { feed } = seat;
  const deadline = createDeadline(feed);
  if (!deadline) return null;
  const offer = h(".remedy");
  let shown = "";

  function draw() {
    const side = seat.player?.side;
    const remedy = remedyFor(seat.state, feed.timeline.setup, side, feed.now());
    if (JSON.stringify(remedy) === shown) return;
    shown = JSON.stringify(remedy);
    fill(offer, remedy && button(seat, remedy, terms.side[side === "red" ? "blue" : "red"]));
  }

  seat.watch(draw);
  setInterval(draw, TICK_MS);
  return [deadline, offer];
}

/**
 * @param {Seat} seat
 * @param {{ type: string }} remedy
 * @param {string} late The other side's name.
 */
function button(seat, remedy, late) {
  const label = t.remedies[remedy.type](late);
  async function onclick() {
    if (await confirmed(label, t.effects[remedy.type](late), label)) await seat.declare(remedy);
  }
  return h("button.small.primary", { onclick }, label);
}
