"""The table: the teams as the tournament's system ranks them, and whether that is final."""

from msgspec import Struct

from domain.tournament.ending import is_fully_paired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Row, ranking
from domain.tournament.sheet import TieBreak
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of
from domain.tournament.systems.knockout import Bracket, Knockout


class Standings(Struct, frozen=True, kw_only=True):
    """`finished` once no round is left to pair, and every result is in and undisputed."""

    tie_breaks: tuple[TieBreak, ...]
    provisional: bool
    finished: bool
    rows: list[Row]
    bracket: Bracket | None


def standings(tournament: Tournament, outcomes: Outcomes) -> Standings:
    system = system_of(tournament)
    bracket = system.bracket(outcomes) if isinstance(system, Knockout) else None
    progress = bracket.progress(tournament.withdrawn) if bracket else None
    disregarded = system.disregarded(outcomes, tournament.closed_after)
    rows = ranking(tournament, outcomes, system.tie_breaks, disregarded, progress)
    scores = [tournament.score(pairing, outcomes) for pairing in tournament.pairings]
    is_overturned = bracket is not None and not all(each.upheld for each in bracket.overturned)
    provisional = is_overturned or any(score.provisional for score in scores if score)
    return Standings(
        tie_breaks=system.tie_breaks,
        provisional=provisional,
        finished=all(scores) and not provisional and is_fully_paired(tournament),
        rows=rows,
        bracket=bracket,
    )
