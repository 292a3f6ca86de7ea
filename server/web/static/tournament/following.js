// @ts-check
// Follows a tournament by its board: the one request that holds all that its pages show.

import { Problem } from "../lib/api.js";
import { keepShowing } from "../lib/polling.js";

/** @import { Board } from "server" */
/** @import { Api } from "../lib/api.js" */
/** @import { View } from "./view.js" */

// A Date header is in whole seconds, and the server renews it once a second.
const DATE_LAG_MS = 2000;

let clockAheadMs = 0;

/** The time by the server's clock, in milliseconds. */
export const serverNow = () => Date.now() + clockAheadMs;

/**
 * @param {Api} api
 * @param {string} path As in /tournaments/{id}.
 * @returns {Promise<View>}
 */
export async function readTournament(api, path) {
  const askedAt = Date.now();
  const response = await api.send("GET", `${path}/board`, { cache: "no-cache" });
  const date = Date.parse(response.headers.get("Date") ?? "");
  // It is moved only as far as this answer proves it wrong, so that a timer doesn't jump to and fro.
  if (date) clockAheadMs = Math.min(Math.max(clockAheadMs, date - Date.now()), date + DATE_LAG_MS - askedAt);
  /** @type {Board} */
  const { overview, pairings, standings, waiting } = await response.json().catch(() => {
    throw new Problem(0);
  });
  const { rounds, unpaired } = pairings;
  return { ...overview, pairings: rounds, unpaired, standings, waiting: waiting.matches };
}

/**
 * Calls `show` now, and whenever the board has changed. Resolves to `refresh()`, for after a write.
 * @param {Api} api
 * @param {string} path
 * @param {(view: View) => void} show
 * @returns {Promise<() => Promise<void>>}
 */
export const followTournament = (api, path, show) => keepShowing(() => readTournament(api, path), show);
