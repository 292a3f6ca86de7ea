"""The table: the teams as the tournament's system ranks them, and whether that is final."""

from msgspec import Struct

from domain.tournament.ending import is_fully_paired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Row, TieBreak, ranking
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of


class Standings(Struct, frozen=True, kw_only=True):
    """`finished` once no round is left to pair, and every result is in and undisputed."""

    tie_breaks: tuple[TieBreak, ...]
    provisional: bool
    finished: bool
    rows: list[Row]


def standings(tournament: Tournament, outcomes: Outcomes) -> Standings:
    system = system_of(tournament)
    tie_breaks = system.tie_breaks
    rows = ranking(tournament, outcomes, tie_breaks, system.disregarded(tournament, outcomes))
    provisional = any(row.provisional for row in rows)
    all_played = all(pairing.match in outcomes for pairing in tournament.pairings)
    return Standings(
        tie_breaks=tie_breaks,
        provisional=provisional,
        finished=all_played and not provisional and is_fully_paired(tournament),
        rows=rows,
    )
