// @ts-check
// Signals the reader's turn by the tab's title and icon and, if they ask, by a notification.

/** @import { State } from "server" */
/** @typedef {import("./seat.js").Seat & import("./moment.js").Reader & { feed: any }} Seat */

import { Problem } from "../../lib/api.js";
import { toast } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { setTitle } from "../../lib/page.js";
import { thisBrowser } from "../../lib/storage.js";
import { own, phaseName, titleOf } from "../../match/reading.js";
import { remedyFor } from "../../match/timers.js";
import league from "./league-strings.js";
import { momentOf } from "./moment.js";
import t from "./strings.js";

// A browser may stretch this to a minute in a tab that has long been hidden.
const LOOK_EVERY_MS = 15_000;
const TURN_ICON = new URL("../../icon-turn.svg", import.meta.url).href;
const WANTS_NOTICE = "notify-turns";

/**
 * A hidden tab has given up its feed, so it asks now and then. That holds no connection.
 * @param {Seat} seat
 */
export function signalTurns(seat) {
  const { feed } = seat;
  const title = titleOf(feed.timeline.setup);
  const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  const usualIcon = icon.href;
  /** @type {State} */
  let asked = seat.state;
  let askedSeq = 0;
  let signalled = callOn(seat, seat.state);
  /** @type {Notification | null} */
  let notification = null;

  function signal() {
    const state = askedSeq > feed.timeline.head ? asked : seat.state;
    const call = feed.status === "closed" || feed.overview.match.set_aside ? null : callOn(seat, state);
    setTitle(call ? `● ${call}` : title);
    if (icon.href !== (call ? TURN_ICON : usualIcon)) icon.href = call ? TURN_ICON : usualIcon;
    if (call !== signalled || !document.hidden) notification?.close();
    if (call && call !== signalled && document.hidden && !seat.isReferee && wantsNotice())
      notification = notify(call, { body: title, tag: feed.id });
    signalled = call;
  }

  async function look() {
    try {
      if (document.hidden && !seat.isReferee && !seat.state.result) await ask();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.shutsOut) return;
    }
    signal();
    setTimeout(look, LOOK_EVERY_MS);
  }

  async function ask() {
    await feed.readOverview();
    if (feed.overview.seq <= Math.max(askedSeq, feed.timeline.head)) return;
    asked = await feed.api.get(`${feed.path}/state`);
    askedSeq = asked.seq;
  }

  seat.watch(signal);
  document.addEventListener("visibilitychange", signal);
  setTimeout(look, LOOK_EVERY_MS);
  // A browser doesn't freeze a background tab that holds a lock. Plain HTTP has none.
  navigator.locks?.request(`turns:${feed.id}`, { mode: "shared" }, () => new Promise(() => {}));
}

/**
 * What the reader is wanted for, in words, if anything.
 * @param {Seat} seat
 * @param {State} state
 * @returns {string | null}
 */
function callOn(seat, state) {
  const { feed } = seat;
  if (remedyFor(state, feed.timeline.setup, own(state.players, seat.id)?.side, feed.now()))
    return league.theyAreLate;
  if (state.ledger.waiting && (seat.isStalled || state !== seat.state)) return null;
  const moment = momentOf(state, seat);
  if (moment === state.phase?.kind) return seat.isReferee ? phaseName(state.phase) : t.yourPhase[moment];
  /** @type {Record<string, string>} */
  const calls = { ready: t.getReady, first: t.whoIsFirst, react: t.yourReaction };
  return calls[moment] ?? null;
}

const canNotify = () => isSecureContext && "Notification" in window;
const wantsNotice = () =>
  canNotify() && Notification.permission === "granted" && thisBrowser.get(WANTS_NOTICE);

/**
 * Null on a phone whose browser has the name but lets no page use it.
 * @param {string} words
 * @param {NotificationOptions} [options]
 */
function notify(words, options) {
  try {
    const notification = new Notification(words, { icon: TURN_ICON, ...options });
    notification.onclick = () => window.focus();
    return notification;
  } catch {
    return null;
  }
}

/**
 * Nothing on plain HTTP, where no browser allows notifications.
 * @param {{ isReferee: boolean }} seat
 */
export function notifyChoice({ isReferee }) {
  if (isReferee || !canNotify()) return null;
  const box = h("input", { type: "checkbox", checked: Boolean(wantsNotice()), onchange });
  async function onchange() {
    const isAllowed = box.checked && (await Notification.requestPermission()) === "granted";
    const works = isAllowed && Boolean(notify(league.notifying));
    if (box.checked && !works) toast("warn", league.cannotNotify);
    box.checked = works;
    thisBrowser.set(WANTS_NOTICE, works || null);
  }
  return h("label.check.small", box, league.notify);
}
