"""A tournament with no server: its record, and its matches' records."""

import uuid

import msgspec

from domain.model.dice import SealedDice
from domain.model.rulings import Dispute, RuledResult, Ruling
from domain.model.vocabulary import Side
from domain.rules import decide as matches
from domain.setup.resolve import resolve
from domain.tournament.commands import EnterTeam, PairRound
from domain.tournament.decide import create_tournament, decide
from domain.tournament.fold import apply, begin
from domain.tournament.outcomes import outcomes_of
from domain.tournament.rosters import match_sheet
from domain.tournament.sheet import TournamentSheet
from domain.tournament.standings import standings
from domain.tournament.teams import Team
from tests.support.tournaments import SETUP, team

AT = "2025-01-01T00:00:00.000Z"


def new_id():
    return str(uuid.uuid4())


class Draw:
    def __init__(self, teams="", system="swiss", rounds=None, sheet=None, **setup):
        sheet = {"title": "Cup", "system": system, "rounds": rounds, "setup": SETUP | setup} | (sheet or {})
        self.events = [create_tournament(new_id(), msgspec.convert(sheet, TournamentSheet), AT)]
        self.tournament = begin(self.events[0])
        self.matches, self.records = {}, {}
        for team_id in teams:
            self.enter(team(team_id))

    @property
    def lines(self):
        return [recorded.line for recorded in self.events]

    @property
    def standings(self):
        return standings(self.tournament, outcomes_of(self.matches.values()))

    def decide(self, command):
        self.events.append(decide(self.tournament, command, AT, self.matches, new_id))
        self.tournament = apply(self.tournament, self.events[-1])
        return self.events[-1].event

    def enter(self, entry):
        return self.decide(EnterTeam(msgspec.convert(entry, Team)))

    def pair(self, **options):
        paired = self.decide(PairRound(**options))
        for pairing in paired.pairings:
            if pairing.match:
                self.open_match(pairing.match, match_sheet(self.tournament, paired.round, pairing))
        return paired.pairings

    def open_match(self, match_id, sheet):
        self._keep(matches.create_match(match_id, resolve(sheet), AT, SealedDice(None, bytes(32))))

    def finish(self, pairing, winner, forfeit=False):
        """`winner` is a team, or None for a draw."""
        side = next((side for side in Side if pairing.team(side) == winner), None)
        self.play(pairing, Ruling(reason="As played.", result=RuledResult(side, forfeit)))

    def dispute(self, pairing):
        self.play(pairing, Dispute(1, "No."), by=pairing.red)

    def play(self, pairing, command, by="referee"):
        self._keep(matches.decide(self.matches[pairing.match], command, by, AT, SealedDice(None, bytes(32))))

    def _keep(self, commit):
        self.matches[commit.match.id] = commit.match
        self.records[commit.match.id] = [*self.records.get(commit.match.id, ()), *commit.events]
