"""The Swiss system: each round is the cheapest way to pair everybody, among those with no rematch."""

from collections import Counter
from itertools import combinations
from typing import Final, NamedTuple

from msgspec import Struct

from domain.model.causes import TournamentCause
from domain.model.refusal import TournamentRefusal
from domain.tournament.events import RoundPaired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Row, TieBreak, ranking
from domain.tournament.state import Tournament

_BYE: Final = -1
_OUTWEIGHS: Final = 10**9  # More than any one cost can add up to over a whole round.
_LOPSIDED: Final = 2


class _Seed(Struct, frozen=True):
    """`colours` has +1 for each round as red and -1 for each as blue, latest last."""

    team: str
    place: int
    points: int
    byes: int
    colours: tuple[int, ...]

    @property
    def balance(self) -> int:
        return sum(self.colours)


class _Cost(NamedTuple):
    """What is wrong with a pair or a bye. Any of one field outweighs all of the later ones."""

    earlier_byes: int = 0
    bye_above_last: int = 0
    both_lopsided: int = 0
    points_apart: int = 0
    both_due_one_colour: int = 0
    out_of_place: int = 0

    @property
    def total(self) -> int:
        total = 0
        for cost in self:
            total = total * _OUTWEIGHS + cost
        return total


class Swiss:
    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.BUCHHOLZ,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.KILL_DIFFERENCE,
    )
    pairs_by_results = True
    takes_late_entries = True

    def last_round(self, tournament: Tournament) -> int | None:
        return tournament.sheet.rounds

    def pair(self, tournament: Tournament, outcomes: Outcomes) -> list[tuple[str, str]]:
        """Leaders first. With an odd number, one team is left out for a bye."""
        seeds = _seeds(tournament, ranking(tournament, outcomes, self.tie_breaks))
        met = _met(tournament)
        level = Counter(seed.points for seed in seeds)
        costs = {
            (upper.place, lower.place): _cost(upper, lower, level[upper.points])
            for upper, lower in combinations(seeds, 2)
            if frozenset((upper.team, lower.team)) not in met
        }
        if len(seeds) % 2:
            costs |= {(_BYE, seed.place): _Cost(seed.byes, len(seeds) - 1 - seed.place) for seed in seeds}
        matched = _cheapest_matching(costs)
        if 2 * len(matched) < len(seeds):
            raise TournamentRefusal(TournamentCause.ONLY_REMATCHES_LEFT)
        return [_coloured(seeds[upper], seeds[lower]) for upper, lower in matched if upper != _BYE]

    def allows(self, tournament: Tournament, paired: RoundPaired) -> bool:
        """Any round with no rematch passes, as the matching library may come to break ties otherwise."""
        return len(paired.byes) <= 1 and _met(tournament).isdisjoint(p.teams for p in paired.pairings)

    def has_run_out(self, tournament: Tournament) -> bool:
        """Only rematches are left."""
        teams = tournament.active
        # While each team has yet to meet half of the field, all can be paired (Dirac's theorem).
        if 2 * (len(teams) - 1 - len(tournament.rounds)) >= len(teams):
            return False
        import networkx  # Slow to import, and most events never come this far.

        met = _met(tournament)
        unmet: networkx.Graph[str] = networkx.Graph()
        unmet.add_edges_from(pair for pair in combinations(teams, 2) if frozenset(pair) not in met)
        return len(networkx.max_weight_matching(unmet, maxcardinality=True)) < len(teams) // 2


def _met(tournament: Tournament) -> set[frozenset[str]]:
    return {pairing.teams for pairing in tournament.pairings}


def _seeds(tournament: Tournament, ranked: list[Row]) -> list[_Seed]:
    colours: dict[str, list[int]] = {team: [] for team in tournament.teams}
    for pairing in tournament.pairings:
        colours[pairing.red].append(+1)
        colours[pairing.blue].append(-1)
    rows = [row for row in ranked if not row.withdrawn]
    return [
        _Seed(row.team, place, row.points, row.byes, tuple(colours[row.team]))
        for place, row in enumerate(rows)
    ]


def _cost(upper: _Seed, lower: _Seed, level_with_upper: int) -> _Cost:
    same_lean = upper.balance * lower.balance > 0
    # Among teams level on points, the top half meets the bottom half.
    ideal_gap = level_with_upper // 2 if upper.points == lower.points else 1
    return _Cost(
        both_lopsided=same_lean and min(abs(upper.balance), abs(lower.balance)) >= _LOPSIDED,
        points_apart=(upper.points - lower.points) ** 2,
        both_due_one_colour=same_lean,
        out_of_place=(lower.place - upper.place - ideal_gap) ** 2,
    )


def _cheapest_matching(costs: dict[tuple[int, int], _Cost]) -> list[tuple[int, int]]:
    import networkx  # Slow to import, and only a pairing needs it.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((upper, lower, cost.total) for (upper, lower), cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def _coloured(upper: _Seed, lower: _Seed) -> tuple[str, str]:
    """Red is whoever has had it less, or else less lately. Failing that, colours alternate down the table."""
    red, blue = sorted(
        (lower, upper) if upper.place % 2 else (upper, lower), key=lambda s: (s.balance, s.colours[::-1])
    )
    return red.team, blue.team
