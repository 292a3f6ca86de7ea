// @ts-check
// Where a key changed in one round of a tournament.

import { refereeName } from "../joining/gatherings.js";
import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { nameOf } from "../lib/language.js";
import { fingerprint } from "../proof/canonical.js";
import t from "./strings.js";

/** @import { KeyChange, ShownRound, TournamentOverview } from "server" */

/**
 * @param {TournamentOverview} view
 * @param {ShownRound} round
 * @param {(match: string, page: string) => string} linkTo
 */
export function keyChanges({ teams }, { pairings, key_changes = [] }, linkTo) {
  /** @param {string} id */
  const teamName = (id) => nameOf(teams.find((team) => team.id === id) ?? { id });

  /** @param {KeyChange} change */
  function row({ match, seq, author, name, kind, before, after }) {
    const who = refereeName({ id: author, name });
    const [{ red, blue }] = pairings.filter((pairing) => pairing.match === match);
    const where = `${t.versus(teamName(red), teamName(blue))} · ${t.atEvent(seq)}`;
    return h(
      "li",
      h("p", after ? t.keyChange[kind](who) : t.unsignedEntry(who)),
      h("dl", keyLine(t.keyBefore, before), keyLine(t.keyAfter, after)),
      h("a", { href: linkTo(match, `/cases/${seq}`) }, where),
    );
  }

  const list = h("ul.plain", key_changes.map(row));
  return h(".key-changes", notice("warn", h("b", t.keyChanges), list, h("p.small", t.aboutKeys)));
}

/**
 * @param {string} label
 * @param {string | null} key
 */
const keyLine = (label, key) => key && [h("dt", label), h("dd", h("code", fingerprint(key)))];
