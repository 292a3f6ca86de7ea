// @ts-check
// What this browser holds of a match, and the way to check its record against that.

/** @import { Receipt } from "server" */

import { Problem } from "../lib/api.js";
import { thisBrowser } from "../lib/storage.js";

/**
 * @param {string} id
 * @returns {Receipt[]}
 */
export const receiptsOf = (id) => thisBrowser.get(`receipts:${id}`) ?? [];

/**
 * It holds no token: a private view takes the one that the browser has kept for the match.
 * @param {{ id: string, api: { token: string | null } }} feed
 */
export const verifyAddress = ({ id, api }) => `/verify?match=${id}${api.token ? "&view=private" : ""}`;

/**
 * The record, as much of it as `api` may see.
 * @param {import("../lib/api.js").Api} api
 * @param {string} id
 */
export async function fetchRecord(api, id) {
  const response = await api.send("GET", `/api/v1/matches/${encodeURIComponent(id)}/export`, {
    params: { format: "jsonl" },
  });
  const content = await /** @type {Response} */ (response).blob().catch(() => {
    throw new Problem(0);
  });
  return new File([content], `${id}.jsonl`);
}
