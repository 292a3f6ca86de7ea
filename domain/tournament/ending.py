"""Whether a tournament has a round left to pair. Withdrawals can end it before its last."""

from itertools import combinations

from domain.model.vocabulary import Side
from domain.tournament.commands import System
from domain.tournament.state import Tournament


def is_fully_paired(tournament: Tournament) -> bool:
    if not tournament.rounds:
        return False
    if len(tournament.rounds) == tournament.last_round or len(tournament.active) < len(Side):
        return True
    return tournament.sheet.system is System.SWISS and _only_rematches_are_left(tournament)


def _only_rematches_are_left(tournament: Tournament) -> bool:
    teams = tournament.active
    # While each team has yet to meet half of the field, all can be paired (Dirac's theorem).
    if 2 * (len(teams) - 1 - len(tournament.rounds)) >= len(teams):
        return False
    import networkx  # Slow to import, and most events never come this far.

    met = {pairing.teams for pairing in tournament.pairings}
    unmet: networkx.Graph[str] = networkx.Graph()
    unmet.add_edges_from(pair for pair in combinations(teams, 2) if frozenset(pair) not in met)
    return len(networkx.max_weight_matching(unmet, maxcardinality=True)) < len(teams) // 2
