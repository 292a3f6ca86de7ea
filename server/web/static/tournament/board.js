// A tournament's notice board: its standings, and its pairings round by round.

import { badge, notice, sideMark, table } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { nameOf } from "../lib/language.js";
import { keyChanges } from "./keys.js";
import t from "./strings.js";

const TALLIES = ["points", "wins", "draws", "losses", "byes"];

/** Resolves to the API's overview, with `pairings` (a list of rounds) and `standings`. */
export async function readTournament(api, path) {
  const [overview, { rounds }, standings] = await Promise.all(
    [path, `${path}/pairings`, `${path}/standings`].map((route) => api.get(route)),
  );
  return { ...overview, pairings: rounds, standings };
}

/** For the organiser: every match that has been a pairing's. */
export async function readMatches(api, path) {
  return (await api.send("GET", `/organise${path}/matches`)).json();
}

/** For the organiser: the public standings, were just the matches with these ids private. */
export async function previewStandings(api, path, ids) {
  return (await api.send("POST", `/organise${path}/public-standings`, { body: { private: ids } })).json();
}

export const teamName = ({ teams }, id) => nameOf(teams.find((team) => team.id === id) ?? { id });

export function standingsSection({ standings, member }) {
  const { rows, tie_breaks, provisional, finished, hidden } = standings;
  const brief = ([short, full]) => ({ number: h("abbr", { title: full }, short) });
  const headings = [
    { number: t.rank },
    t.team,
    ...[...TALLIES, ...tie_breaks].map((key) => brief(t.columns[key])),
  ];
  const cells = (row) => [
    row.unranked ? "–" : row.rank,
    teamCell(row, member),
    h("b", row.points),
    ...TALLIES.slice(1).map((key) => row[key]),
    ...tie_breaks.map((key) => row.tie_breaks[key]),
  ];
  const key = tie_breaks.map((name) => h("li", h("b", t.columns[name][0]), " ", t.columns[name][1]));
  return h(
    "section.stack.standings",
    { "aria-label": t.standings },
    h(".row", h("h2", t.standings), provisional && provisionalMark(), finished && badge("good", t.final)),
    hidden > 0 && notice(null, t.hiddenMatches(hidden)),
    h(".panel.flush", rows.length ? table(headings, rows.map(cells)) : h("p.empty", t.noTeams)),
    rows.length > 0 && h(".small.muted", h("p", t.scoring, provisional && t.aboutProvisional), h("ol", key)),
  );
}

/** `linkTo(match id, page)` is where a pairing leads, and `controls(round, pairing)` are the page's own. */
export function roundsSection(view, linkTo, controls = () => null) {
  const rounds = view.pairings.toReversed().map((round) => {
    const rows = round.pairings.map((pairing) => pairingRow(view, pairing, linkTo, controls(round, pairing)));
    const byes = round.byes.map((team) => h("li", h(".what", teamName(view, team)), badge(null, t.bye)));
    const name = t.round(round.number);
    return h(
      "section",
      { "aria-label": name },
      h("h3.eyebrow", name),
      h("ul.entries.plain.panel.flush", rows, byes),
      round.key_changes && keyChanges(view, round, linkTo),
    );
  });
  return h(
    "section.stack.rounds",
    h("h2", t.pairings),
    rounds.length ? rounds : h("p.panel.empty", t.noRounds),
  );
}

export function versus(view, { red, blue, winner }) {
  const seat = (side, team) =>
    h(
      team === winner ? "b" : "span",
      sideMark(side),
      teamName(view, team),
      team === winner && [" ", icon("check")],
    );
  return h(".what", seat("red", red), seat("blue", blue));
}

function pairingRow(view, pairing, linkTo, controls) {
  const { match, status } = pairing;
  const link =
    match && h("a.button.small", { href: linkTo(match) }, status === "playing" ? t.watch : t.replay);
  return h(
    "li",
    versus(view, pairing),
    h(".row", status === "provisional" && provisionalMark(), outcome(view, pairing), link, controls),
  );
}

function outcome(view, { status, winner, forfeit }) {
  if (status === "hidden") return badge(null, icon("lock"), t.hidden);
  if (status === "playing") return badge("good", t.playing);
  if (!winner) return badge(null, forfeit ? t.bothForfeit : t.draw);
  return forfeit ? badge(null, t.byForfeit) : h("span.unseen", t.wins(teamName(view, winner)));
}

function teamCell({ team, name, provisional, withdrawn }, member) {
  const marks = [
    team === member && badge("official", t.you),
    provisional && provisionalMark(),
    withdrawn && badge(null, t.withdrawn),
  ];
  return h(".row", h("b", name ?? team), marks);
}

const provisionalMark = () => badge("warn", icon("flag"), t.provisional);
