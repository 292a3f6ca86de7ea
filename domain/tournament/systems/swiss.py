"""The Swiss system: each round is the cheapest way to pair everybody, among those that the rules allow."""

from collections import Counter
from itertools import combinations
from typing import Final, NamedTuple

from msgspec import Struct

from domain.model.refusal import TournamentRefusal
from domain.model.tournament_causes import TournamentCause
from domain.model.vocabulary import Side
from domain.tournament.events import RoundPaired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import ranking
from domain.tournament.sheet import TieBreak
from domain.tournament.systems.base import Concern, ConcernKind, Pairs, Plan, SystemRules
from domain.tournament.systems.lookahead import Outlook, best_round, pair_of

_BYE: Final = ""  # No team's id is empty.
_OUTWEIGHS: Final = 10**12  # More than any one cost can add up to over a whole round.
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


class Swiss(SystemRules):
    usual_tie_breaks = (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.KILL_DIFFERENCE)
    is_scheduled = False

    def last_round(self) -> int | None:
        return self.tournament.sheet.rounds

    def plan(self, outcomes: Outcomes) -> Plan:
        """Leaders first. With an odd number, one team has a bye."""
        tournament, seeds = self.tournament, self._seeds(outcomes)
        if len(seeds) < len(Side):
            raise TournamentRefusal(TournamentCause.TOO_FEW_TEAMS)
        looks_ahead = tournament.behaviours.swiss_looks_ahead
        minds_streaks = looks_ahead and not self._is_last
        barred, level = self._met() | tournament.separations, Counter(seed.points for seed in seeds)
        costs = {
            pair_of(upper.team, lower.team): _cost(
                upper, lower, level[upper.points], looks_ahead, minds_streaks
            )
            for upper, lower in combinations(seeds, 2)
            if frozenset((upper.team, lower.team)) not in barred
        }
        teams = _evened([seed.team for seed in seeds])
        for seed in seeds if _BYE in teams else ():
            above = len(seeds) - 1 - seed.place
            costs[_BYE, seed.team] = _Cost(seed.byes, seed.forfeits_won, bye_above_last=above)
        totals = {pair: cost.total for pair, cost in costs.items()}
        matched = best_round(teams, totals, self._outlook() if looks_ahead else None)
        if matched is None:
            is_kept_apart = tournament.separations - self._met()
            raise TournamentRefusal(
                TournamentCause.ONLY_SEPARATIONS_LEFT
                if is_kept_apart
                else TournamentCause.ONLY_REMATCHES_LEFT
            )
        pairs = [
            _coloured(upper, lower, heeds_streaks=looks_ahead)
            for upper, lower in combinations(seeds, 2)
            if pair_of(upper.team, lower.team) in matched
        ]
        return Plan.among(tournament.present, pairs)

    def plan_by_hand(self, outcomes: Outcomes, pairs: Pairs) -> Plan:
        tournament, met = self.tournament, self._met()
        for pair in pairs:
            if frozenset(pair) in met:
                red, blue = (tournament.teams[team].label for team in pair)
                raise TournamentRefusal(TournamentCause.REMATCH, red=red, blue=blue)
        plan = Plan.among(tournament.present, pairs)
        if len(plan.byes) > 1:
            left_out = ", ".join(tournament.teams[team].label for team in plan.byes)
            raise TournamentRefusal(TournamentCause.TEAMS_LEFT_OUT, teams=left_out)
        if not pairs:
            raise TournamentRefusal(TournamentCause.TOO_FEW_TEAMS)
        return plan

    def allows(self, paired: RoundPaired) -> bool:
        """Any round with no rematch passes, as the matching library may come to break ties otherwise."""
        separations = self.tournament.separations
        if paired.draw and not separations:
            return super().allows(paired)  # Top half against bottom half leaves no tie to break.
        barred = self._met() if paired.by_hand else self._met() | separations
        return (
            len(paired.byes) <= 1
            and not paired.bracket
            and sorted(paired.seated) == sorted(self.tournament.present)
            and barred.isdisjoint(pairing.teams for pairing in paired.pairings)
        )

    def concerns(self, outcomes: Outcomes, plan: Plan) -> list[Concern]:
        seeds, found = {seed.team: seed for seed in self._seeds(outcomes)}, []
        matching = frozenset(pair_of(*pair) for pair in (*plan.pairs, *((_BYE, team) for team in plan.byes)))
        if not self._outlook().survives(matching):
            found.append(Concern(ConcernKind.ROUNDS_AT_RISK))
        for team in plan.byes:
            if seeds[team].byes:
                found.append(Concern(ConcernKind.SECOND_BYE, (team,)))
            elif seeds[team].forfeits_won:
                found.append(Concern(ConcernKind.BYE_AFTER_FORFEIT, (team,)))
        for pair in plan.pairs:
            if frozenset(pair) in self.tournament.separations:
                found.append(Concern(ConcernKind.KEPT_APART, pair))
            for team, colour in zip(pair, (+1, -1), strict=True):
                if seeds[team].streak == colour and not self._is_last:
                    found.append(Concern(ConcernKind.THIRD_SIDE_RUNNING, (team,)))
        return found

    def has_run_out(self) -> bool:
        """Only rematches are left."""
        teams = self.tournament.active
        # While each team has yet to meet half of the field, all can be paired (Dirac's theorem).
        if 2 * (len(teams) - 1 - len(self.tournament.rounds)) >= len(teams):
            return False
        import networkx  # Slow to import, and most events never come this far.

        met = self._met()
        unmet: networkx.Graph[str] = networkx.Graph()
        unmet.add_edges_from(pair for pair in combinations(teams, 2) if frozenset(pair) not in met)
        return len(networkx.max_weight_matching(unmet, maxcardinality=True)) < len(teams) // 2

    @property
    def _is_last(self) -> bool:
        return len(self.tournament.rounds) + 1 == self.last_round()

    def _met(self) -> frozenset[frozenset[str]]:
        return frozenset(pairing.teams for pairing in self.tournament.pairings)

    def _outlook(self) -> Outlook:
        """Later rounds are taken to have everybody who has not withdrawn."""
        tournament, teams = self.tournament, _evened(self.tournament.active)
        had_a_bye = {frozenset((_BYE, team)) for paired in tournament.rounds for team in paired.byes}
        barred = self._met() | tournament.separations | had_a_bye
        pairs = frozenset(pair_of(*pair) for pair in combinations(teams, 2) if frozenset(pair) not in barred)
        return Outlook(teams, pairs, max((self.last_round() or 0) - len(tournament.rounds) - 1, 0))

    def _seeds(self, outcomes: Outcomes) -> list[_Seed]:
        tournament = self.tournament
        colours: dict[str, list[int]] = {team: [] for team in tournament.teams}
        forfeits_won: Counter[str] = Counter()
        for pairing in tournament.pairings:
            score = tournament.score(pairing, outcomes)
            if not (score and score.forfeit and tournament.behaviours.unplayed_rounds_count_fairly):
                colours[pairing.red].append(+1)
                colours[pairing.blue].append(-1)
            elif score.winner is not None:
                forfeits_won[pairing.team(score.winner)] += 1
        rows = {row.team: row for row in ranking(tournament, outcomes, self.tie_breaks)}
        present = set(tournament.present)
        return [
            _Seed(team, place, rows[team].points, rows[team].byes, forfeits_won[team], tuple(colours[team]))
            for place, team in enumerate(team for team in tournament.draw or rows if team in present)
        ]


def _evened(teams: list[str]) -> list[str]:
    return [*teams, _BYE] if len(teams) % 2 else teams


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
