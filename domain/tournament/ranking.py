"""Ranking teams by points from results, and then by tie-breaks. Integers only."""

from collections import Counter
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
    """Teams that no tie-break parts share a `rank`. `played` leaves out byes.

    `forfeits` are those of `played` that were won or lost by forfeit. An `unranked` team comes last.
    """

    rank: int
    team: str
    name: str | None
    points: int
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    forfeits: int
    tie_breaks: dict[TieBreak, int]
    provisional: bool
    withdrawn: bool
    unranked: bool


class Disregarded(Struct, frozen=True):
    """`teams` go unranked. Each of `rounds` is a round's number, and a team for which it doesn't count."""

    teams: frozenset[str] = frozenset()
    rounds: frozenset[tuple[int, str]] = frozenset()


class _Game(Struct, frozen=True):
    """One round, from one team's side. A bye or an absence has no `opponent`."""

    points: int
    opponent: str | None = None
    kill_difference: int = 0
    provisional: bool = False
    forfeit: bool = False
    after_leaving: bool = False


_NOTHING: Final = Disregarded()


def ranking(
    tournament: Tournament,
    outcomes: Outcomes,
    kinds: tuple[TieBreak, ...],
    disregarded: Disregarded = _NOTHING,
) -> list[Row]:
    is_fair = tournament.behaviours.unplayed_rounds_count_fairly
    games: dict[str, list[_Game]] = {team: [] for team in tournament.teams}
    for number, team, game in _games(tournament, outcomes):
        if (number, team) not in disregarded.rounds:
            games[team].append(game)
    points = {team: sum(game.points for game in own) for team, own in games.items()}
    strengths = _strengths(games, points) if is_fair else _plain_strengths(games, points)
    breaks = {
        team: {kind: _tie_break(kind, team, games[team], strengths[team], points) for kind in kinds}
        for team in games
    }
    played = matches_played(tournament, outcomes)
    unranked = disregarded.teams | {team for team in tournament.withdrawn if is_fair and not played[team]}
    merit = {team: () if team in unranked else (points[team], *breaks[team].values()) for team in games}

    rows = []
    for team, own in games.items():
        results = [game for game in own if game.opponent is not None]
        row = Row(
            rank=1 + sum(other > merit[team] for other in merit.values()),
            team=team,
            name=tournament.teams[team].name,
            points=points[team],
            played=len(results),
            wins=sum(game.points == WIN for game in results),
            draws=sum(game.points == DRAW for game in results),
            losses=sum(game.points == LOSS for game in results),
            byes=sum(game.opponent is None and game.points == BYE for game in own),
            forfeits=sum(game.forfeit for game in results),
            tie_breaks=breaks[team],
            provisional=any(game.provisional for game in results),
            withdrawn=team in tournament.withdrawn,
            unranked=team in unranked,
        )
        rows.append(row)
    return sorted(rows, key=lambda row: row.rank)


def matches_played(tournament: Tournament, outcomes: Outcomes) -> Counter[str]:
    """By team: those that have a result, and not by forfeit."""
    fought = (p for p in tournament.pairings if p.match in outcomes and not outcomes[p.match].forfeit)
    return Counter(team for pairing in fought for team in pairing.teams)


def _games(tournament: Tournament, outcomes: Outcomes) -> Iterator[tuple[int, str, _Game]]:
    """A match that is still being played gives none."""
    arrived: set[str] = set()
    for paired in tournament.rounds:
        present = {*paired.byes, *(team for pairing in paired.pairings for team in pairing.teams)}
        for team in tournament.teams:
            if team in paired.byes:
                yield paired.number, team, _Game(BYE)
            elif team not in present:
                yield paired.number, team, _Game(LOSS, after_leaving=team in arrived)
        arrived |= present
        for pairing in paired.pairings:
            if outcome := outcomes.get(pairing.match):
                for side in Side:
                    kills = outcome.kills[side] - outcome.kills[side.enemy]
                    opponent, points = pairing.team(side.enemy), _points(outcome, side)
                    game = _Game(points, opponent, kills, outcome.provisional, outcome.forfeit)
                    yield paired.number, pairing.team(side), game


def _strengths(games: dict[str, list[_Game]], points: dict[str, int]) -> dict[str, list[int]]:
    """What each round's opponent is worth in a team's tie-breaks. An unplayed round's is its own equal."""
    worth = {
        team: points[team] + DRAW * sum(game.after_leaving for game in own) for team, own in games.items()
    }
    return {
        team: [
            points[team] if game.opponent is None or game.forfeit else worth[game.opponent] for game in own
        ]
        for team, own in games.items()
    }


def _plain_strengths(games: dict[str, list[_Game]], points: dict[str, int]) -> dict[str, list[int]]:
    return {team: [points.get(game.opponent or "", 0) for game in own] for team, own in games.items()}


def _points(outcome: Outcome, side: Side) -> int:
    if outcome.winner is None:
        return LOSS if outcome.forfeit else DRAW  # A forfeit with no winner is one by both.
    return WIN if outcome.winner is side else LOSS


def _tie_break(
    kind: TieBreak, team: str, games: list[_Game], strengths: list[int], points: dict[str, int]
) -> int:
    match kind:
        case TieBreak.BUCHHOLZ:
            return sum(strengths)
        case TieBreak.HEAD_TO_HEAD:
            return sum(
                game.points for game in games if game.opponent and points[game.opponent] == points[team]
            )
        case TieBreak.SONNEBORN_BERGER:
            return sum(game.points * strength for game, strength in zip(games, strengths, strict=True))
        case TieBreak.KILL_DIFFERENCE:
            return sum(game.kill_difference for game in games)
