// @ts-check
// The way from one of a tournament's pages to those for the hall.

import { h } from "../lib/dom.js";
import { withToken } from "../lib/tokens.js";
import t from "./strings.js";
import { currentRound } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * Links to the projector, and to a round's papers. They take the token along only if they need it.
 * @param {View} view
 * @param {string | null} token
 * @param {number} [round]
 */
export function hallLinks(view, token, round = currentRound(view)?.number) {
  const { id, private: isPrivate } = view.tournament;
  /**
   * @param {string} label
   * @param {string} page
   * @param {Record<string, string>} query
   */
  function link(label, page, query = {}) {
    const search = String(new URLSearchParams(isPrivate ? { ...query, view: "private" } : query));
    const href = withToken(`/tournaments/${id}/${page}${search && `?${search}`}`, isPrivate && token);
    return h("a.button.small", { href, target: "_blank" }, label);
  }
  return [
    link(t.projector, "projector"),
    round && link(t.printPairings, "print", { round: String(round), what: "pairings" }),
    round && link(t.printSlips, "print", { round: String(round), what: "slips" }),
  ];
}
