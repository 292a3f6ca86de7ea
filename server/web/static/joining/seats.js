// @ts-check
// The way back to a seat that was taken in this browser, for somebody who has closed its tab.

import { confirmed, notice, sideMark } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import { catchUp, keyring, withToken } from "../lib/tokens.js";
import { titleOf } from "../match/reading.js";
import { seatOf } from "./arriving.js";
import { refereeName } from "./gatherings.js";
import { saveOwnLink } from "./link-file.js";
import t from "./strings.js";

/** @import { Seat } from "server" */
/** @import { KeptSeat } from "../lib/keyring.js" */

const MOST_ASKED = 8;
const UNKNOWN_TOKEN = 401;

/** The latest seats whose play isn't over. It fills in when the server has answered, and is hidden till then. */
export function ownSeats() {
  const element = h("section.stack", { "aria-label": t.seats, hidden: true });
  readSeats(keyring.seats).then((seats) => {
    element.append(...seats.filter(({ finished }) => !finished).map(seatNotice));
    element.hidden = !element.firstChild;
  });
  return element;
}

/** @param {KeptSeat[]} kept */
export const seatNotices = async (kept) => (await readSeats(kept)).map(seatNotice);

/** @param {KeptSeat[]} kept */
async function readSeats(kept) {
  const seats = await Promise.all(kept.slice(0, MOST_ASKED).map(readSeat));
  return seats.filter((seat) => seat !== null);
}

/**
 * @param {KeptSeat} kept
 * @returns {Promise<Seat & KeptSeat | null>}
 */
async function readSeat(kept) {
  try {
    const seat = await seatOf(kept.token);
    return seat && { ...seat, ...kept };
  } catch (problem) {
    if (/** @type {{ status?: number }} */ (problem).status === UNKNOWN_TOKEN) keyring.drop(kept.token);
    return null;
  }
}

/** @param {Seat & KeptSeat} seat */
function seatNotice(seat) {
  const { holder, page, role, token } = seat;
  const name = role === "referee" ? refereeName({ name: null, ...holder }) : nameOf(holder);
  async function onclick() {
    if (!(await confirmed(t.forgetSeat(name), t.forgetWarning, t.forget))) return;
    keyring.forget([token]);
    element.remove();
    catchUp();
  }
  const who = h("span", holder.side && sideMark(holder.side), h("b", name), " · ", titleOf(seat));
  const back = h("a.button.small.primary", { href: withToken(page, token) }, t.backToSeat);
  const forget = h("button.small.quiet", { type: "button", onclick }, t.forget);
  const saveLink = () => saveOwnLink({ ...seat, name, title: titleOf(seat) });
  const save = h("button.small.quiet", { type: "button", onclick: saveLink }, t.saveOwnLink);
  const element = notice(null, h(".row.spread", who, h(".row", back, save, forget)));
  return element;
}
