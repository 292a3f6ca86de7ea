// The tournaments that the caller may see, newest first.

import { entry } from "../forms/entries.js";
import { safeguardOf } from "../joining/signatures.js";
import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/language.js";
import { keepFresh, PagedList } from "../lib/lists.js";
import terms from "../lib/terms.js";
import { standingBadges } from "../organising/custody.js";
import t from "./strings.js";

/** Each leads to its id under `base`. */
export async function tournamentList(api, base) {
  function row(tournament) {
    const { id, title, created_at } = tournament;
    const facts = [...factsOf(tournament), dateAndTime(created_at)];
    return entry(h("a", { href: `${base}/${id}` }, title), facts, standingBadges(tournament));
  }
  async function read(before) {
    const { tournaments, next } = await api.get("/tournaments", { before });
    return { items: tournaments, next };
  }
  const list = new PagedList({ name: "tournaments", read, row, whenEmpty: () => t.noTournaments }, "entries");
  await keepFresh(list);
  return list.element;
}

/** A tournament's overview adds its `setup`, and how many `rounds` there will be, if that is known. */
export function factsOf({ system, scenario, teams, rounds_paired }, { rounds, setup = {} } = {}) {
  const progress = rounds_paired ? t.roundOf(rounds_paired, rounds) : t.notStarted;
  return [
    t.systems[system],
    terms.scenario[scenario],
    safeguardOf(setup),
    t.teamCount(teams),
    progress,
  ].filter(Boolean);
}
