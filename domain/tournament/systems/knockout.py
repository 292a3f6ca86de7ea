"""The knockout: a bracket in which the best seeds meet last, by itself or as a top cut."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct

from domain.model.refusal import TournamentRefusal
from domain.model.tournament_causes import TournamentCause
from domain.model.vocabulary import Side
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Disregarded, ranking
from domain.tournament.sheet import DrawnTies
from domain.tournament.state import Round, Tournament
from domain.tournament.systems.base import Plan, SystemRules

Places: TypeAlias = tuple[str | None, ...]


class Tie(Struct, frozen=True):
    """The `winner` is the one of two `teams` that goes on. A place is null if it is empty or undecided.

    A tie is `void` if neither team was there to play it, and then nobody goes on.
    """

    teams: list[str | None]
    winner: str | None
    void: bool


class Stage(Struct, frozen=True):
    round: int
    ties: list[Tie]


class Overturned(Struct, frozen=True):
    """`team` went on to `round`, but the results now give its place to `instead`.

    Nothing more is paired until the organiser has `upheld` its place, or taken that round back.
    """

    round: int
    team: str
    instead: str
    upheld: bool


class Bracket(Struct, frozen=True):
    """`stages` run to the final, whether or not they have been paired."""

    seeds: list[str]
    stages: list[Stage]
    overturned: list[Overturned]

    def progress(self, withdrawn: Sequence[str]) -> dict[str, int]:
        """How far each team has come. In one stage, a team that is still in is ahead of one that is out."""
        progress = {}
        for depth, stage in enumerate(self.stages, start=1):
            for tie in stage.ties:
                for team in filter(None, tie.teams):
                    is_in = team == tie.winner if tie.winner else not (tie.void or team in withdrawn)
                    progress[team] = 2 * depth + is_in
        return progress


def stages_for(teams: int) -> int:
    return max(teams - 1, 0).bit_length()


class Knockout(SystemRules):
    def __init__(self, tournament: Tournament, qualifying: SystemRules | None = None) -> None:
        super().__init__(tournament)
        self._qualifying = qualifying
        self._paired = tournament.knockout_rounds
        self.usual_tie_breaks = qualifying.usual_tie_breaks if qualifying else ()

    def last_round(self) -> int | None:
        tournament = self.tournament
        if self._paired:
            return self._paired[0].number - 1 + stages_for(len(self._paired[0].bracket))
        if not tournament.sheet.top_cut:
            return None
        return len(tournament.rounds) + stages_for(min(tournament.sheet.top_cut, len(tournament.active)))

    def plan(self, outcomes: Outcomes) -> Plan:
        """The better seed is red. Whoever would meet a team that is absent or has withdrawn gets a bye."""
        tournament = self.tournament
        if bracket := self.bracket(outcomes):
            if waiting := [each for each in bracket.overturned if not each.upheld]:
                team, instead = (tournament.teams[t].label for t in (waiting[0].team, waiting[0].instead))
                raise TournamentRefusal(
                    TournamentCause.ADVANCE_OVERTURNED, team=team, instead=instead, round=waiting[0].round
                )
            seeds, places = bracket.seeds, tuple(t.winner for t in bracket.stages[len(self._paired) - 1].ties)
        else:
            seeds = self._seeds(outcomes, tournament.active)
            places = tuple(seeds[seed] if seed < len(seeds) else None for seed in _seeding(len(seeds)))
        present = [team for team in tournament.present if team in places]
        ties = (
            sorted((team for team in present if team in two), key=seeds.index) for two in _in_twos(places)
        )
        return Plan.among(present, [(tie[0], tie[1]) for tie in ties if len(tie) == len(Side)], places)

    def disregarded(self, outcomes: Outcomes, cut_short_at: int | None = None) -> Disregarded:
        if self._qualifying is None:
            return Disregarded()
        return self._qualifying.disregarded(outcomes, len(self.tournament.scored_rounds))

    def bracket(self, outcomes: Outcomes) -> Bracket | None:
        """Who went on to a round that has been paired is as the record says, whatever the results now are."""
        if not self._paired:
            return None
        first = self._paired[0]
        by_seed = sorted(zip(_seeding(len(first.bracket)), first.bracket, strict=True))
        seeds = [team for _, team in by_seed if team]
        stages: list[Stage] = []
        overturned, places = list(self._wrongly_cut(outcomes, seeds)), first.bracket
        while len(places) > 1:
            paired, following = (*self._paired[len(stages) :], None, None)[:2]
            ties = _in_twos(places)
            winners = tuple(self._winner(paired, two, seeds, outcomes) if paired else None for two in ties)
            if following:
                overturned += [
                    Overturned(following.number, team, due, team in following.upheld)
                    for team, due in zip(following.bracket, winners, strict=True)
                    if team and due and team != due
                ]
            places = following.bracket if following else winners
            void = (
                paired is not None and winner is None and paired.seated.isdisjoint(two)
                for two, winner in zip(ties, places, strict=True)
            )
            stages.append(Stage(first.number + len(stages), list(map(Tie, ties, places, void))))
        return Bracket(seeds, stages, overturned)

    def _seeds(self, outcomes: Outcomes, field: Sequence[str]) -> list[str]:
        tournament = self.tournament
        if not self._qualifying:
            return list(tournament.starters)
        rows = ranking(tournament, outcomes, self.tie_breaks, self.disregarded(outcomes))
        return [row.team for row in rows if row.team in field][: tournament.sheet.top_cut]

    def _wrongly_cut(self, outcomes: Outcomes, seeds: list[str]) -> Iterator[Overturned]:
        first = self._paired[0]
        # As it stood at the cut, since a later withdrawal changes tie-breaks but overturns nothing.
        then = self.tournament.before(first.number)
        if self._qualifying and all(then.score(pairing, outcomes) for pairing in then.pairings):
            due = Knockout(then, type(self._qualifying)(then))._seeds(outcomes, first.field)
            out, instead = (t for t in seeds if t not in due), (t for t in due if t not in seeds)
            for team, other in zip(out, instead, strict=True):
                yield Overturned(first.number, team, other, team in first.upheld)

    def _winner(
        self, paired: Round, two: list[str | None], seeds: list[str], outcomes: Outcomes
    ) -> str | None:
        teams = sorted(filter(None, two), key=seeds.index)
        pairing = self.tournament.fixture(paired.number, frozenset(teams))
        if pairing is None:
            # A team that sits out a round in which it had no opponent loses nothing by it.
            return next((t for t in teams if t in (paired.field if len(teams) == 1 else paired.byes)), None)
        score = self.tournament.score(pairing, outcomes)
        if score is None:
            return None
        if score.winner:
            return pairing.team(score.winner)
        if self.tournament.sheet.drawn_ties is DrawnTies.SEED:
            return teams[0]
        dealt = {pairing.team(side): (score.kills[side], score.carrier_damage.get(side, 0)) for side in Side}
        return max(teams, key=dealt.__getitem__)


def _seeding(teams: int) -> list[int]:
    """The seed in each place, from 0. Seeds past the last team are the top seeds' byes."""
    order = [0]
    while len(order) < teams:
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return order


def _in_twos(places: Places) -> list[list[str | None]]:
    return [list(places[start : start + 2]) for start in range(0, len(places), 2)]
