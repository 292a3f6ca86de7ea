// @ts-check
// The way from a player's or a team's name to their page.

import { h } from "./dom.js";
import { nameOf, stockName } from "./language.js";

/** @param {string} name */
export const pathOfPlayer = (name) => `/player?${new URLSearchParams({ name })}`;

/**
 * A stock name, such as "Red player 2", is nobody's, and stays as text.
 * @param {{ id: string, name?: string | null, side?: string }} player
 * @returns {HTMLElement | string}
 */
export function nameLink({ id, name, side }) {
  const shown = nameOf({ id, name, side });
  return stockName({ id, name, side }) ? shown : h("a.name-link", { href: pathOfPlayer(shown) }, shown);
}
