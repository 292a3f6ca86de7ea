"""The Swiss system: each round is the cheapest way to pair everybody, among those that the rules allow."""

from collections import Counter
from itertools import combinations
from typing import Final, NamedTuple

from msgspec import Struct

from domain.model.refusal import TournamentRefusal
from domain.model.tournament_causes import TournamentCause
from domain.tournament.events import RoundPaired
from domain.tournament.lookahead import best_round, pair_of
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Disregarded, Row, TieBreak, ranking
from domain.tournament.state import Tournament

_BYE: Final = ""  # No team's id is empty.
_OUTWEIGHS: Final = 10**9  # More than any one cost can add up to over a whole round.
_LOPSIDED: Final = 2


class _Seed(Struct, frozen=True):
    """`colours` has +1 for each round as red and -1 for each as blue, latest last."""

    team: str
    place: int
    points: int
    byes: int
    forfeits_won: int
    colours: tuple[int, ...]

    @property
    def balance(self) -> int:
        return sum(self.colours)

    @property
    def streak(self) -> int:
        """The colour of its last two matches, or 0 unless they were the same."""
        return self.colours[-1] if len(self.colours) > 1 and self.colours[-1] == self.colours[-2] else 0


class _Cost(NamedTuple):
    """What is wrong with a pair or a bye. Any of one field outweighs all of the later ones."""

    earlier_byes: int = 0
    forfeits_won: int = 0
    third_in_a_row: int = 0
    bye_above_last: int = 0
    lopsided_before_points: int = 0
    points_apart: int = 0
    both_lopsided: int = 0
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
        looks_ahead = tournament.behaviours.swiss_looks_ahead
        seeds = _seeds(tournament, outcomes, ranking(tournament, outcomes, self.tie_breaks))
        number, last = len(tournament.rounds) + 1, tournament.sheet.rounds
        minds_streaks = looks_ahead and number != last
        met, level = _met(tournament), Counter(seed.points for seed in seeds)
        costs = {
            pair_of(upper.team, lower.team): _cost(
                upper, lower, level[upper.points], looks_ahead, minds_streaks
            )
            for upper, lower in combinations(seeds, 2)
            if frozenset((upper.team, lower.team)) not in met
        }
        teams, later = [seed.team for seed in seeds], set(costs)
        if len(seeds) % 2:
            teams.append(_BYE)
            later |= {(_BYE, seed.team) for seed in seeds if not seed.byes}
            for seed in seeds:
                above = len(seeds) - 1 - seed.place
                costs[_BYE, seed.team] = _Cost(seed.byes, seed.forfeits_won, bye_above_last=above)
        rounds_after = min(last - number, len(teams) - 1 - number) if looks_ahead and last else 0
        matched = best_round(
            teams, {pair: cost.total for pair, cost in costs.items()}, later, max(rounds_after, 0)
        )
        if matched is None:
            raise TournamentRefusal(TournamentCause.ONLY_REMATCHES_LEFT)
        return [
            _coloured(upper, lower, heeds_streaks=looks_ahead)
            for upper, lower in combinations(seeds, 2)
            if pair_of(upper.team, lower.team) in matched
        ]

    def disregarded(self, tournament: Tournament, outcomes: Outcomes) -> Disregarded:
        return Disregarded()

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


def _seeds(tournament: Tournament, outcomes: Outcomes, ranked: list[Row]) -> list[_Seed]:
    colours: dict[str, list[int]] = {team: [] for team in tournament.teams}
    forfeits_won: Counter[str] = Counter()
    for pairing in tournament.pairings:
        outcome = outcomes.get(pairing.match)
        if not (outcome and outcome.forfeit and tournament.behaviours.unplayed_rounds_count_fairly):
            colours[pairing.red].append(+1)
            colours[pairing.blue].append(-1)
        elif outcome.winner is not None:
            forfeits_won[pairing.team(outcome.winner)] += 1
    rows = [row for row in ranked if not row.withdrawn]
    return [
        _Seed(row.team, place, row.points, row.byes, forfeits_won[row.team], tuple(colours[row.team]))
        for place, row in enumerate(rows)
    ]


def _cost(upper: _Seed, lower: _Seed, level_with_upper: int, looks_ahead: bool, minds_streaks: bool) -> _Cost:
    same_lean = upper.balance * lower.balance > 0
    both_lopsided = same_lean and min(abs(upper.balance), abs(lower.balance)) >= _LOPSIDED
    # Among teams level on points, the top half meets the bottom half.
    ideal_gap = level_with_upper // 2 if upper.points == lower.points else 1
    return _Cost(
        third_in_a_row=minds_streaks and upper.streak * lower.streak > 0,
        lopsided_before_points=both_lopsided and not looks_ahead,
        points_apart=(upper.points - lower.points) ** 2,
        both_lopsided=both_lopsided,
        both_due_one_colour=same_lean,
        out_of_place=(lower.place - upper.place - ideal_gap) ** 2,
    )


def _coloured(upper: _Seed, lower: _Seed, *, heeds_streaks: bool) -> tuple[str, str]:
    """Red is whoever has had it less, or else less lately. Failing that, colours alternate down the table."""
    red, blue = sorted(
        (lower, upper) if upper.place % 2 else (upper, lower),
        key=lambda seed: (seed.streak * heeds_streaks, seed.balance, seed.colours[::-1]),
    )
    return red.team, blue.team
