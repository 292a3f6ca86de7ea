// @ts-check
// The players and teams that a search has found, each as a link to their page.

import { fill, h } from "../../lib/dom.js";
import { nameOf, stockName } from "../../lib/language.js";
import { searched } from "../../lib/lists.js";
import { pathOfPlayer } from "../../lib/names.js";
import t from "./strings.js";

/** @import { Listing } from "server" */

const MOST = 8;

/** Its `onRead` is to be told of each list's matches. */
export function peopleFound() {
  const element = h(".row.people", { hidden: true });
  /** @type {Map<string, Listing[]>} */
  const listed = new Map();
  let drawn = "";

  /**
   * @param {string} status
   * @param {Listing[]} matches
   */
  function onRead(status, matches) {
    listed.set(status, matches);
    const sought = plain(searched());
    const players = [...listed.values()].flat().flatMap((match) => (match.private ? [] : match.players));
    /** @type {string[]} */
    const all = players.filter(({ id, name, side }) => !stockName({ id, name, side })).map(nameOf);
    const found = new Map(
      all.filter((name) => plain(name).includes(sought)).map((name) => [plain(name), name]),
    );
    const names = sought ? [...found.values()].sort().slice(0, MOST) : [];
    if (names.join("\n") === drawn) return;
    drawn = names.join("\n");
    const links = names.map((name) => h("a.button.small", { href: pathOfPlayer(name) }, name));
    fill(element, h("span.eyebrow", t.people), links).hidden = !names.length;
  }
  return { element, onRead };
}

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
