"""Seeded events, held to docs/tournaments.md. FLATTOP_RANDOM_MATCHES=200 is a long hunt."""

from collections import Counter
from itertools import combinations
from random import Random
from typing import NamedTuple

import pytest

from domain.model.refusal import TournamentRefusal
from domain.tournament import commands
from domain.tournament.ending import is_fully_paired
from tests.domain.test_random_play import HUNT
from tests.support.slips import Hall

TIE_BREAKS = ["buchholz", "sonneborn_berger", "head_to_head", "kill_difference", "carrier_damage"]


class Game(NamedTuple):
    """One team's round, as the test's own book has it. A bye has no opponent."""

    points: int
    opponent: str | None = None
    side: str | None = None
    won: bool = False
    forfeit: bool = False
    kills: int = 0
    conceded: int = 0
    damage: int = 0


class Event:
    def __init__(self, size, rounds, seed, system="swiss", **sheet):
        self.random, self.system, self.stated = Random(seed), system, rounds
        self.hall = Hall([], system, rounds, **sheet)
        self.awards = sheet.get("points", {"win": 3, "draw": 1, "loss": 0, "bye": 3})
        self.teams, self.gone, self.apart, self.book = [], set(), set(), []
        for _ in range(size):
            self.enter()

    @property
    def active(self):
        return [team for team in self.teams if team not in self.gone]

    def enter(self):
        self.teams.append(f"t{len(self.teams)}")
        self.hall.enter({"id": self.teams[-1], "units": []})

    def withdraw(self):
        if len(self.active) > 3:
            self.gone.add(team := self.random.choice(self.active))
            self.hall.decide(commands.WithdrawTeam(team))

    def come_back(self):
        if self.gone:
            self.gone.remove(team := self.random.choice(sorted(self.gone)))
            self.hall.decide(commands.ReturnTeam(team))

    def sit_out(self):
        self.hall.decide(commands.SitOut(self.random.choice(self.active), (len(self.book) + 1,)))

    def keep_apart(self):
        self.apart.add(frozenset(two := self.random.sample(self.active, 2)))
        self.hall.decide(commands.KeepApart(tuple(two)))

    def undo(self):
        self.book.pop()
        self.hall.decide(commands.UnpairRound("Wrong.", despite_play=True))

    def play_round(self, forfeits=0.1):
        self.hall.pair()
        games = dict.fromkeys(self.hall.tournament.rounds[-1].byes, Game(self.awards["bye"]))
        for table in self.hall.tables:
            winner, forfeit = (
                self.random.choice(["red", "blue"] * 2 + [None]),
                self.random.random() < forfeits,
            )
            kills, left = ({s: self.random.randint(0, most) for s in ("red", "blue")} for most in (2, 99))
            slip = {"winner": winner, "forfeit": forfeit, "kills": kills, "carrier_hp": left}
            for by in self.random.choice([["referee"], [table.red, table.blue]]):
                self.hall.report(table, slip, by)
            for side, other in (("red", "blue"), ("blue", "red")):
                ending = "win" if winner == side else "loss" if winner else "draw"
                points = 0 if forfeit and ending != "win" else self.awards[ending]
                figures = (ending == "win", forfeit, kills[side], kills[other], 99 - left[other])
                games[getattr(table, side)] = Game(points, getattr(table, other), side, *figures)
        self.book.append(games)

    def games(self, team):
        return [games[team] for games in self.book if team in games]

    def has_fought(self, team):
        return sum(bool(game.opponent) and not game.forfeit for game in self.games(team))

    def meetings(self):
        return Counter(
            frozenset((t, g.opponent)) for games in self.book for t, g in games.items() if g.opponent
        )

    def byes(self, team):
        return sum(game.opponent is None for game in self.games(team))

    def third_sides(self):
        sides = ([g.side for g in self.games(t) if g.side and not g.forfeit] for t in self.teams)
        return sum(len(set(own[start : start + 3])) == 1 for own in sides for start in range(len(own) - 2))

    def figures(self, team, counts=lambda team, number: True):
        """Points and every tie-break, by FIDE's principles."""

        def rounds(one):
            return [games.get(one, Game(0)) for number, games in enumerate(self.book) if counts(one, number)]

        def total(one):
            return sum(game.points for game in rounds(one))

        def worth(game):
            if game.opponent is None or game.forfeit:
                return total(team)
            last = max(number for number, games in enumerate(self.book) if game.opponent in games)
            missed = sum(counts(game.opponent, number) for number in range(last + 1, len(self.book)))
            return total(game.opponent) + self.awards["draw"] * missed * (game.opponent in self.gone)

        own = rounds(team)
        return {
            "points": total(team),
            "buchholz": sum(map(worth, own)),
            "sonneborn_berger": sum(worth(game) * game.points for game in own),
            "head_to_head": sum(g.points for g in own if g.opponent and total(g.opponent) == total(team)),
            "kill_difference": sum(game.kills - game.conceded for game in own),
            "carrier_damage": sum(game.damage for game in own),
        }

    def check_table(self, tie_breaks, unranked=(), **options):
        unranked = {*unranked, *(team for team in self.gone if not self.has_fought(team))}
        figures = {team: self.figures(team, **options) for team in self.teams}
        merit = {team: [own[name] for name in ("points", *tie_breaks)] for team, own in figures.items()}
        ranked = [team for team in self.teams if team not in unranked]
        rows = self.hall.standings.rows
        assert {row.team: [row.points, *row.tie_breaks.values()] for row in rows} == merit
        assert {row.team for row in rows[len(ranked) :]} == {r.team for r in rows if r.unranked} == unranked
        assert {row.team: row.rank for row in rows[: len(ranked)]} == {
            team: 1 + sum(merit[other] > merit[team] for other in ranked) for team in ranked
        }


def settings(random):
    loss, draw, win = sorted(random.sample(range(6), 3))
    return {
        "points": {"win": win, "draw": draw, "loss": loss, "bye": random.choice([win, draw])},
        "tie_breaks": random.sample(TIE_BREAKS, random.randint(2, 5)),
        "first_round": random.choice(["entry", "random"]),
    }


@pytest.mark.parametrize(
    ("size", "rounds", "events"),
    [(3, 3, 5), (5, 5, 20), (6, 4, 40), (7, 6, 10), (8, 7, 10), (13, 13, 2), (20, 19, 1)],
)
def test_a_fixed_field_always_gets_its_rounds_with_no_rematch_and_no_second_bye(size, rounds, events):
    for seed in range(HUNT or events):
        event = Event(size, rounds, seed)
        for _ in range(rounds):
            assert ("rounds_at_risk",) not in event.hall.warnings()
            event.play_round()
        assert len(event.meetings()) == rounds * (size // 2)
        assert max(map(event.byes, event.teams)) <= 1


def test_nobody_has_one_side_three_times_running_before_the_last_round():
    for seed in range(HUNT or 15):
        event = Event(16, 6, seed)
        for _ in range(5):
            event.play_round(forfeits=0.05)
        assert not event.third_sides(), seed


@pytest.mark.parametrize("size", range(3, 41))
def test_a_swiss_event_with_every_kind_of_upset_keeps_every_rule(size):
    for seed in range(size, size + 100 * (HUNT or 1), 100):
        sheet = settings(Random(seed))
        event = Event(size, min(size - 1, 6), seed, **sheet)
        upsets = [event.enter, event.withdraw, event.come_back, event.sit_out, event.keep_apart]
        while not is_fully_paired(event.hall.tournament):
            event.random.choice(upsets)()
            had = {t: (event.byes(t), sum(g.won and g.forfeit for g in event.games(t))) for t in event.teams}
            met, thirds, absences = event.meetings(), event.third_sides(), event.hall.tournament.absences
            try:
                event.play_round(forfeits=0.15)
            except TournamentRefusal:
                assert size < 9, "Only a small field can run out of opponents."
                break
            games, number = event.book[-1], len(event.book)
            assert set(games) == {team for team in event.active if number not in absences.get(team, ())}
            assert (event.meetings() - met).keys().isdisjoint({*met, *event.apart})
            byes = [team for team, game in games.items() if not game.opponent]
            assert len(byes) == len(games) % 2
            if size >= 14:  # In a smaller field, leaving the later rounds possible can come first.
                assert all(had[team] == min(had[other] for other in games) for team in byes)
                assert event.third_sides() == thirds or number == event.stated
            event.check_table(sheet["tie_breaks"])
            if event.random.random() < 0.2:
                event.undo()
        assert event.hall.verifies()


@pytest.mark.parametrize("seed", range(HUNT or 10))
def test_a_round_robin_counts_an_early_leaver_for_nobody(seed):
    sheet, size = settings(Random(seed)) | {"first_round": "entry"}, 3 + seed % 10
    schedule, event = (Event(size, None, seed, "round_robin", **sheet) for _ in range(2))
    while not is_fully_paired(schedule.hall.tournament):
        schedule.play_round()
        event.play_round()
        event.random.choice([event.withdraw, event.withdraw, event.come_back, lambda: None])()
    assert schedule.meetings().keys() == set(map(frozenset, combinations(event.teams, 2)))

    early = {team for team in event.gone if event.has_fought(team) < (size - 1) / 2}

    def counts(team, number):
        due = schedule.book[number][team].opponent
        return due is None or not {team, due} & early

    event.check_table(sheet["tie_breaks"], early, counts=counts)
    assert event.hall.verifies()


@pytest.mark.parametrize("seed", range(HUNT or 12))
def test_a_top_cut_is_seeded_from_the_table_and_ends_in_the_brackets_order(seed):
    random = Random(seed)
    sheet, size = settings(random), random.randint(6, 40)
    event = Event(size, 3, seed, top_cut=(cut := random.randint(2, size)), **sheet)
    for _ in range(3):
        event.play_round()
    event.withdraw()
    event.check_table(sheet["tie_breaks"])
    table = [row.team for row in event.hall.standings.rows]
    seeds = [team for team in table if team not in event.gone][:cut]

    # Each stage, the best seed's place meets the worst's, and the winner takes the better place.
    places, fallen = seeds + [None] * (2 ** (len(seeds) - 1).bit_length() - len(seeds)), []
    while len(places) > 1:
        event.play_round()
        if random.random() < 0.3:
            event.undo()
            continue
        games, ties = event.book[-1], [(places[i], places[-1 - i]) for i in range(len(places) // 2)]
        assert {t: g.opponent for t, g in games.items()} == {
            one: other for tie in ties for one, other in (tie, tie[::-1]) if one
        }
        merit = {t: (g.won, g.kills, g.damage, -seeds.index(t)) for t, g in games.items()}
        places = [max(filter(None, tie), key=merit.get) for tie in ties]
        fallen = [team for team in table if team in games and team not in places] + fallen
    standings = event.hall.standings
    assert [row.team for row in standings.rows] == places + fallen + [t for t in table if t not in seeds]
    assert standings.finished
    assert event.hall.verifies()
