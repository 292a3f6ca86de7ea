"""Ranking teams by points from results, and then by tie-breaks. Integers only."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

from domain.model.vocabulary import Side
from domain.tournament.outcomes import Outcome, Outcomes
from domain.tournament.state import Tournament

WIN: Final = 3
DRAW: Final = 1
LOSS: Final = 0
BYE: Final = WIN


class TieBreak(StrEnum):
    BUCHHOLZ = auto()
    HEAD_TO_HEAD = auto()
    SONNEBORN_BERGER = auto()
    KILL_DIFFERENCE = auto()


class Row(Struct, frozen=True, kw_only=True):
    """Teams that no tie-break parts share a `rank`. `played` leaves out byes."""

    rank: int
    team: str
    name: str | None
    points: int
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    tie_breaks: dict[TieBreak, int]
    provisional: bool
    withdrawn: bool


class _Game(Struct, frozen=True):
    """A result, from one team's side."""

    opponent: str
    points: int
    kill_difference: int
    provisional: bool


def ranking(tournament: Tournament, outcomes: Outcomes, kinds: tuple[TieBreak, ...]) -> list[Row]:
    games: dict[str, list[_Game]] = {team: [] for team in tournament.teams}
    for team, game in _games(tournament, outcomes):
        games[team].append(game)
    byes = {team: sum(team in paired.byes for paired in tournament.rounds) for team in games}
    points = {team: BYE * byes[team] + sum(game.points for game in games[team]) for team in games}
    breaks = {team: {kind: _tie_break(kind, team, games[team], points) for kind in kinds} for team in games}
    merit = {team: (points[team], *breaks[team].values()) for team in games}

    rows = [
        Row(
            rank=1 + sum(other > merit[team] for other in merit.values()),
            team=team,
            name=tournament.teams[team].name,
            points=points[team],
            played=len(own),
            wins=sum(game.points == WIN for game in own),
            draws=sum(game.points == DRAW for game in own),
            losses=sum(game.points == LOSS for game in own),
            byes=byes[team],
            tie_breaks=breaks[team],
            provisional=any(game.provisional for game in own),
            withdrawn=team in tournament.withdrawn,
        )
        for team, own in games.items()
    ]
    return sorted(rows, key=lambda row: row.rank)


def _games(tournament: Tournament, outcomes: Outcomes) -> Iterator[tuple[str, _Game]]:
    for pairing in tournament.pairings:
        if outcome := outcomes.get(pairing.match):
            for side in Side:
                kills = outcome.kills[side] - outcome.kills[side.enemy]
                game = _Game(pairing.team(side.enemy), _points(outcome, side), kills, outcome.provisional)
                yield pairing.team(side), game


def _points(outcome: Outcome, side: Side) -> int:
    if outcome.winner is None:
        return LOSS if outcome.forfeit else DRAW  # A forfeit with no winner is one by both.
    return WIN if outcome.winner is side else LOSS


def _tie_break(kind: TieBreak, team: str, games: list[_Game], points: dict[str, int]) -> int:
    match kind:
        case TieBreak.BUCHHOLZ:
            return sum(points[game.opponent] for game in games)
        case TieBreak.HEAD_TO_HEAD:
            return sum(game.points for game in games if points[game.opponent] == points[team])
        case TieBreak.SONNEBORN_BERGER:
            return sum(game.points * points[game.opponent] for game in games)
        case TieBreak.KILL_DIFFERENCE:
            return sum(game.kill_difference for game in games)
