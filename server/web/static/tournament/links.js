// @ts-check
// The way from one of a tournament's pages to those for the hall, and to its teams' own.

import { h } from "../lib/dom.js";
import { nameLink } from "../lib/names.js";
import { withToken } from "../lib/tokens.js";
import t from "./strings.js";
import { currentRound, teamName } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * A private tournament is on no team's page, so its names stay as text.
 * @param {View} view
 * @param {string} id
 */
export function teamLink(view, id) {
  const name = teamName(view, id);
  return view.tournament.private ? name : nameLink({ id: name });
}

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
