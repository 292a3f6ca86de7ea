"""The round robin, paired by the circle method."""

from collections import Counter
from collections.abc import Sequence

from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Disregarded, matches_played
from domain.tournament.sheet import TieBreak
from domain.tournament.systems.base import Concern, ConcernKind, Plan, SystemRules


class RoundRobin(SystemRules):
    usual_tie_breaks = (TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.KILL_DIFFERENCE)
    pairs_by_results = False

    def last_round(self) -> int | None:
        stated, size = self.tournament.sheet.rounds, len(self.tournament.starters)
        full = size - 1 + size % 2
        return min(full, stated or full) if self.tournament.rounds else stated

    def plan(self, outcomes: Outcomes) -> Plan:
        """Whoever would meet a team that is absent or has withdrawn gets a bye."""
        present = self.tournament.present
        pairs = _circle(self.tournament.starters, len(self.tournament.rounds))
        return Plan.among(present, [(red, blue) for red, blue in pairs if red in present and blue in present])

    def concerns(self, outcomes: Outcomes, plan: Plan) -> list[Concern]:
        """A match's deadlines run from its pairing, though its teams may be busy with an earlier one."""
        tournament = self.tournament
        is_ahead = not all(tournament.score(pairing, outcomes) for pairing in tournament.pairings)
        return [Concern(ConcernKind.DEADLINES_START)] if is_ahead and tournament.sheet.setup.deadline else []

    def disregarded(self, outcomes: Outcomes, cut_short_at: int | None) -> Disregarded:
        """A team that leaves having played under half its matches, and the byes that stood in for them."""
        tournament = self.tournament
        if not (tournament.rounds and tournament.behaviours.unplayed_rounds_count_fairly):
            return Disregarded()
        length = cut_short_at or self.last_round() or 0
        schedule = [_circle(tournament.starters, turn) for turn in range(length)]
        due = Counter(team for pairs in schedule for pair in pairs for team in pair)
        played = matches_played(tournament, outcomes)
        teams = frozenset(team for team in tournament.withdrawn if 2 * played[team] < due[team])
        rounds = frozenset(
            (number, team)
            for number, pairs in enumerate(schedule, start=1)
            for pair in pairs
            if not teams.isdisjoint(pair)
            for team in pair
        )
        return Disregarded(teams, rounds)


def _circle(teams: Sequence[str], turn: int) -> list[tuple[str, str]]:
    circle = list(teams)
    hub = None if len(circle) % 2 else circle.pop()
    size = len(circle)
    pairs = [] if hub is None else [(hub, circle[turn]) if turn % 2 else (circle[turn], hub)]
    for step in range(1, size // 2 + 1):
        ahead, behind = circle[(turn + step) % size], circle[(turn - step) % size]
        # A team is `ahead` once and `behind` once at each step, so its colours even out.
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs
