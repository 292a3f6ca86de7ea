"""Tournaments between teams with no roster, whose tables all hand in slips."""

import msgspec
import pytest

from domain.model.refusal import TournamentRefusal
from domain.tournament.audit import audit
from domain.tournament.commands import Meeting, PairRound, ReportResult, ResultSheet
from domain.tournament.pairing import next_round
from tests.support.draw import Draw


class Hall(Draw):
    """The scenario has carriers, of 99 HP."""

    def __init__(self, teams, system="swiss", rounds=None, **sheet):
        super().__init__("", system, rounds, {"setup": {"scenario": "doll-carrier-battle"}} | sheet)
        for team in teams:
            self.enter({"id": team, "units": []})

    @property
    def tables(self):
        return self.tournament.rounds[-1].pairings

    @property
    def order(self):
        return [(row.rank, row.team) for row in self.standings.rows]

    def row(self, team):
        return next(row for row in self.standings.rows if row.team == team)

    def pair(self, *by_hand, **options):
        """Each table is two letters, red and blue."""
        return [p.red + p.blue for p in super().pair(pairings=_meetings(by_hand), **options)]

    def warnings(self, *by_hand):
        coming = next_round(self.tournament, PairRound(pairings=_meetings(by_hand)), self.matches)
        return [(concern.kind, *concern.teams) for concern in coming.concerns(self.matches)]

    def report(self, table, slip, by="referee"):
        body = {"round": table.round, "red": table.red, "blue": table.blue, "slip": slip}
        self.decide(ReportResult(by, msgspec.convert(body, ResultSheet)))

    def win(self, winners, number=0, **slip):
        """In the latest round, unless another's `number` is given."""
        for winner in winners:
            [table] = (p for p in self.tournament.rounds[number - 1].pairings if winner in p.teams)
            self.report(table, {"winner": "red" if winner == table.red else "blue", **slip})

    def verifies(self):
        return audit(self.lines, self.records).standings == self.standings


def refusal(act, *args, **named):
    with pytest.raises(TournamentRefusal) as raised:
        act(*args, **named)
    return raised.value.cause


def _meetings(tables):
    return tuple(Meeting(*table) for table in tables) or None
