// @ts-check
// Reading a state's timers, only to choose what to show. The server judges every deadline.

/** @import { SetupSheet, Side, State, DutyTimer } from "server" */

/**
 * Negative once it is overdue.
 * @param {DutyTimer} timer
 * @param {number} now
 */
export function leftMs({ left_ms, running_since }, now) {
  return left_ms - (running_since ? Math.max(now - Date.parse(running_since), 0) : 0);
}

/**
 * Each awaited side's most pressing one, or during a pause, those that are stopped.
 * @param {DutyTimer[]} timers
 * @param {number} now
 */
export function pressingTimers(timers, now) {
  const running = timers.filter(({ running_since }) => running_since);
  const sorted = (running.length ? running : timers).toSorted((a, b) => leftMs(a, now) - leftMs(b, now));
  return sorted.filter((timer, index) => sorted.findIndex(({ side }) => side === timer.side) === index);
}

/**
 * What a side can declare about the other's missed deadline, if anything.
 * @param {State} state
 * @param {SetupSheet} setup
 * @param {Side | undefined} side
 * @param {number} now
 * @returns {{ type: "claim" | "end_phase" | "decline", side: Side } | null}
 */
export function remedyFor({ ledger }, setup, side, now) {
  const { deadline } = setup;
  if (setup.dice === "table" && !setup.players_enter_dice) return null;
  const running = (ledger.timers ?? []).filter(({ running_since }) => running_since);
  if (!deadline || !side || running.some((timer) => timer.side === side)) return null;
  const missed = running.filter((timer) => leftMs(timer, now) <= 0);
  if (missed.some(({ duty }) => deadline.remedy === "claim" || duty === "ready" || duty === "share"))
    return { type: "claim", side };
  if (!missed.length || ledger.waiting) return null;
  return { type: missed[0].duty === "phase" ? "end_phase" : "decline", side: missed[0].side };
}
