"""Whether a tournament has a round left to pair. Withdrawals can end it before its last."""

from domain.model.vocabulary import Side
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of


def last_round(tournament: Tournament) -> int | None:
    return len(tournament.rounds) if tournament.closed else system_of(tournament).last_round(tournament)


def is_fully_paired(tournament: Tournament) -> bool:
    if not tournament.rounds:
        return False
    if len(tournament.rounds) == last_round(tournament) or len(tournament.active) < len(Side):
        return True
    return system_of(tournament).has_run_out(tournament)
