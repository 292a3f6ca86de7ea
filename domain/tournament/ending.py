"""Whether a tournament has a round left to pair. Withdrawals can end it before its last."""

from domain.model.vocabulary import Side
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of
from domain.tournament.systems.knockout import Knockout, stages_for


def last_round(tournament: Tournament) -> int | None:
    """With a top cut, it is the final."""
    system, top_cut = system_of(tournament), tournament.sheet.top_cut
    last = system.last_round()
    if last and top_cut and not isinstance(system, Knockout):
        last += stages_for(min(top_cut, len(tournament.active)) if tournament.rounds else top_cut)
    return min(filter(None, (last, tournament.closed_after)), default=None)


def is_fully_paired(tournament: Tournament) -> bool:
    if not tournament.rounds:
        return False
    if len(tournament.rounds) == last_round(tournament) or len(tournament.active) < len(Side):
        return True
    return system_of(tournament).has_run_out()
