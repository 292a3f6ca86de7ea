// The tournaments that the caller may see, newest first.

import { entry, pagedList } from "../forms/entries.js";
import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/language.js";
import terms from "../lib/terms.js";
import { standingBadges } from "../organising/custody.js";
import t from "./strings.js";

/** Each leads to its id under `base`. */
export function tournamentList(api, base) {
  function row(tournament) {
    const { id, title, created_at } = tournament;
    const facts = [...factsOf(tournament), dateAndTime(created_at)];
    return entry(h("a", { href: `${base}/${id}` }, title), facts, standingBadges(tournament));
  }
  return pagedList(async (before) => {
    const { tournaments, next } = await api.get("/tournaments", { before });
    return { entries: tournaments.map(row), next };
  }, t.noTournaments);
}

/** `rounds` is how many there will be, if that is known. */
export function factsOf({ system, scenario, teams, rounds_paired }, rounds) {
  const progress = rounds_paired ? t.roundOf(rounds_paired, rounds) : t.notStarted;
  return [t.systems[system], terms.scenario[scenario], t.teamCount(teams), progress];
}
