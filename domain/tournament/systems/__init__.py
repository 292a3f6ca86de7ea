"""All that differs between tournament systems. No other rule asks which system it is under."""

from typing import assert_never

from domain.tournament.sheet import System
from domain.tournament.state import Tournament
from domain.tournament.systems.base import SystemRules
from domain.tournament.systems.knockout import Knockout
from domain.tournament.systems.round_robin import RoundRobin
from domain.tournament.systems.swiss import Swiss


def system_of(tournament: Tournament, *, cut: bool = False) -> SystemRules:
    """The one that pairs the next round. With `cut`, a top cut begins now, due or not."""
    opening = _opening_system(tournament)
    if not (tournament.sheet.top_cut and tournament.rounds):
        return opening
    is_due = tournament.knockout_rounds or len(tournament.rounds) == opening.last_round()
    return Knockout(tournament, opening) if cut or is_due or opening.has_run_out() else opening


def _opening_system(tournament: Tournament) -> SystemRules:
    match system := tournament.sheet.system:
        case System.SWISS:
            return Swiss(tournament)
        case System.ROUND_ROBIN:
            return RoundRobin(tournament)
        case System.KNOCKOUT:
            return Knockout(tournament)
        case _:
            assert_never(system)
