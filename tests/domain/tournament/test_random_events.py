"""Seeded Swiss events, held to docs/tournaments.md. FLATTOP_RANDOM_MATCHES=200 is a long hunt."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from domain.model.vocabulary import Side
from domain.tournament.events import Pairing
from domain.tournament.outcomes import Outcome
from domain.tournament.standings import standings
from domain.tournament.state import Round
from domain.tournament.swiss import Swiss
from domain.tournament.teams import Team
from tests.domain.test_random_play import HUNT
from tests.support.draw import Draw


class Event:
    """Results, with no matches. `scores[team][round]` is the opponent, if they met, and the points."""

    def __init__(self, size, rounds, seed):
        self.tournament, self.random = Draw(rounds=rounds).tournament, Random(seed)
        self.outcomes, self.scores, self.sides = {}, {}, {}
        for _ in range(size):
            self.enter()

    def enter(self):
        team = f"t{len(self.scores)}"
        self.tournament = replace(
            self.tournament, teams=self.tournament.teams | {team: Team(id=team, units=())}
        )
        self.scores[team], self.sides[team] = {}, []

    def withdraw(self):
        leaver = self.random.choice(self.tournament.active)
        self.tournament = replace(self.tournament, withdrawn=(*self.tournament.withdrawn, leaver))

    def play_round(self, forfeits=0.0):
        number = len(self.tournament.rounds) + 1
        pairings = [Pairing(*pair, str(pair)) for pair in Swiss().pair(self.tournament, self.outcomes)]
        byes = tuple(team for team in self.tournament.active if all(team not in p.teams for p in pairings))
        for team in byes:
            self.scores[team][number] = (None, 3)
        for pairing in pairings:
            winner, forfeit = self.random.choice([*Side, *Side, None]), self.random.random() < forfeits
            self.outcomes[pairing.match] = Outcome(
                pairing.match, 1, "", winner, dict.fromkeys(Side, 0), forfeit
            )
            for side in Side:
                points = 3 if winner is side else int(winner is None and not forfeit)
                self.scores[pairing.team(side)][number] = (
                    None if forfeit else pairing.team(side.enemy),
                    points,
                )
                self.sides[pairing.team(side)] += [] if forfeit else [side]
        played = Round(number, tuple(pairings), byes)
        self.tournament = replace(self.tournament, rounds=(*self.tournament.rounds, played))

    def tie_breaks(self, team):
        rounds = len(self.tournament.rounds)

        def total(one):
            return sum(points for _, points in self.scores[one].values())

        def worth(opponent):
            return total(opponent) + rounds - max(self.scores[opponent]) if opponent else total(team)

        games = [self.scores[team].get(number, (None, 0)) for number in range(1, rounds + 1)]
        return total(team), sum(worth(o) for o, _ in games), sum(worth(o) * points for o, points in games)


@pytest.mark.parametrize(
    ("size", "rounds", "events"),
    [(3, 3, 5), (5, 5, 20), (6, 4, 40), (7, 6, 10), (8, 7, 10), (13, 13, 2), (20, 19, 1)],
)
def test_a_fixed_field_always_gets_its_rounds_with_no_rematch_and_no_second_bye(size, rounds, events):
    for seed in range(HUNT or events):
        event = Event(size, rounds, seed)
        for _ in range(rounds):
            event.play_round(forfeits=0.1)
        assert len({pairing.teams for pairing in event.tournament.pairings}) == rounds * (size // 2)
        byes = Counter(team for played in event.tournament.rounds for team in played.byes)
        assert set(byes.values()) <= {1}


def test_nobody_has_one_side_three_times_running_before_the_last_round():
    for seed in range(HUNT or 15):
        event = Event(16, 6, seed)
        for _ in range(5):
            event.play_round(forfeits=0.05)
        runs = [a == b == c for sides in event.sides.values() for (a, b), (_, c) in pairwise(pairwise(sides))]
        assert not any(runs), seed


@pytest.mark.parametrize("seed", range(HUNT or 6))
def test_tie_breaks_with_draws_forfeits_latecomers_and_leavers_are_as_worked_out_here(seed):
    event = Event(Random(seed).randint(12, 40), 5, seed)
    for _ in range(5):
        event.play_round(forfeits=0.15)
        event.random.choice([event.enter, event.withdraw])()

    rows = standings(event.tournament, event.outcomes).rows
    figures = {row.team: (row.points, *row.tie_breaks.values())[:3] for row in rows}
    assert figures == {team: event.tie_breaks(team) for team in event.scores}
    never_played = [team for team in event.tournament.withdrawn if not event.sides[team]]
    ranked = rows[: len(rows) - len(never_played)]
    assert (
        {row.team for row in rows if row.unranked}
        == set(never_played)
        == set(figures) - {r.team for r in ranked}
    )
    assert [figures[row.team] for row in ranked] == sorted(
        (figures[row.team] for row in ranked), reverse=True
    )
