"""Ranking teams by points from results, and then by tie-breaks. Integers only."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Final

from msgspec import Struct

from domain.model.vocabulary import Side
from domain.tournament.outcomes import Outcomes, Score
from domain.tournament.sheet import Points, TieBreak
from domain.tournament.state import Tournament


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


class _Ending(Enum):
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    BYE = auto()
    ABSENCE = auto()
    AFTER_LEAVING = auto()


class _Game(Struct, frozen=True):
    """One round, from one team's side. A bye or an absence has no `opponent`."""

    ending: _Ending
    points: int = 0
    opponent: str | None = None
    kill_difference: int = 0
    carrier_damage: int = 0
    provisional: bool = False
    forfeit: bool = False


_NOTHING: Final = Disregarded()


def ranking(
    tournament: Tournament,
    outcomes: Outcomes,
    kinds: tuple[TieBreak, ...],
    disregarded: Disregarded = _NOTHING,
    progress: Mapping[str, int] | None = None,
) -> list[Row]:
    """`progress` through a bracket comes before all else."""
    is_fair, progress = tournament.behaviours.unplayed_rounds_count_fairly, progress or {}
    games: dict[str, list[_Game]] = {team: [] for team in tournament.teams}
    for number, team, game in _games(tournament, outcomes):
        if (number, team) not in disregarded.rounds:
            games[team].append(game)
    points = {team: sum(game.points for game in own) for team, own in games.items()}
    strengths = (
        _strengths(games, points, tournament.sheet.points) if is_fair else _plain_strengths(games, points)
    )
    breaks = {
        team: {kind: _tie_break(kind, team, games[team], strengths[team], points) for kind in kinds}
        for team in games
    }
    played = matches_played(tournament, outcomes)
    unranked = disregarded.teams | {team for team in tournament.withdrawn if is_fair and not played[team]}
    # In a knockout from the start, points would only tell who had a bye.
    merited = points if tournament.sheet.top_cut or not progress else {}
    merit = {
        team: ()
        if team in unranked
        else (progress.get(team, 0), merited.get(team, 0), *breaks[team].values())
        for team in games
    }

    rows = []
    for team, own in games.items():
        endings = Counter(game.ending for game in own)
        row = Row(
            rank=1 + sum(other > merit[team] for other in merit.values()),
            team=team,
            name=tournament.teams[team].name,
            points=points[team],
            played=sum(game.opponent is not None for game in own),
            wins=endings[_Ending.WIN],
            draws=endings[_Ending.DRAW],
            losses=endings[_Ending.LOSS],
            byes=endings[_Ending.BYE],
            forfeits=sum(game.forfeit for game in own),
            tie_breaks=breaks[team],
            provisional=any(game.provisional for game in own),
            withdrawn=team in tournament.withdrawn,
            unranked=team in unranked,
        )
        rows.append(row)
    return sorted(rows, key=lambda row: row.rank)


def matches_played(tournament: Tournament, outcomes: Outcomes) -> Counter[str]:
    """By team: those that have a result, and not by forfeit."""
    scored = ((p, tournament.score(p, outcomes)) for each in tournament.scored_rounds for p in each.pairings)
    return Counter(team for pairing, score in scored if score and not score.forfeit for team in pairing.teams)


def _games(tournament: Tournament, outcomes: Outcomes) -> Iterator[tuple[int, str, _Game]]:
    """A match that is still being played gives none."""
    rounds, awards = tournament.scored_rounds, tournament.sheet.points
    last_seen = {team: paired.number for paired in rounds for team in paired.seated}
    for paired in rounds:
        for team in paired.byes:
            yield paired.number, team, _Game(_Ending.BYE, awards.for_a_bye)
        for team in tournament.teams.keys() - paired.seated:
            has_left = team in tournament.withdrawn and paired.number > last_seen.get(team, 0)
            yield paired.number, team, _Game(_Ending.AFTER_LEAVING if has_left else _Ending.ABSENCE)
        for pairing in paired.pairings:
            if score := tournament.score(pairing, outcomes):
                for side in Side:
                    game = _game(score, side, pairing.team(side.enemy), awards)
                    yield paired.number, pairing.team(side), game


def _game(score: Score, side: Side, opponent: str, awards: Points) -> _Game:
    if score.winner is side:
        ending, points = _Ending.WIN, awards.win
    elif score.forfeit:  # One with no winner is by both.
        ending, points = _Ending.LOSS, 0
    else:
        ending, points = (_Ending.LOSS, awards.loss) if score.winner else (_Ending.DRAW, awards.draw)
    kills, damage = score.kills[side] - score.kills[side.enemy], score.carrier_damage.get(side, 0)
    return _Game(ending, points, opponent, kills, damage, score.provisional, score.forfeit)


def _strengths(games: dict[str, list[_Game]], points: dict[str, int], awards: Points) -> dict[str, list[int]]:
    """What each round's opponent is worth in a team's tie-breaks. An unplayed round's is its own equal."""
    worth = {
        team: points[team] + awards.draw * sum(game.ending is _Ending.AFTER_LEAVING for game in own)
        for team, own in games.items()
    }
    return {
        team: [
            points[team] if game.opponent is None or game.forfeit else worth[game.opponent] for game in own
        ]
        for team, own in games.items()
    }


def _plain_strengths(games: dict[str, list[_Game]], points: dict[str, int]) -> dict[str, list[int]]:
    return {team: [points.get(game.opponent or "", 0) for game in own] for team, own in games.items()}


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
        case TieBreak.CARRIER_DAMAGE:
            return sum(game.carrier_damage for game in games)
