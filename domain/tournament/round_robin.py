"""The round robin, paired by the circle method."""

from collections import Counter
from collections.abc import Sequence

from domain.tournament.events import RoundPaired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Disregarded, TieBreak, matches_played
from domain.tournament.state import Tournament


class RoundRobin:
    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.HEAD_TO_HEAD,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.KILL_DIFFERENCE,
    )
    pairs_by_results = False
    takes_late_entries = False

    def last_round(self, tournament: Tournament) -> int | None:
        if not tournament.starters:
            return tournament.sheet.rounds
        full = len(tournament.starters) - 1 + len(tournament.starters) % 2
        return min(full, tournament.sheet.rounds or full)

    def pair(self, tournament: Tournament, outcomes: Outcomes) -> list[tuple[str, str]]:
        """Whoever would meet a withdrawn team is left out, for a bye."""
        active = tournament.active
        pairs = _circle(tournament.starters or active, len(tournament.rounds))
        return [(red, blue) for red, blue in pairs if red in active and blue in active]

    def disregarded(self, tournament: Tournament, outcomes: Outcomes) -> Disregarded:
        """A team that leaves having played under half its matches, and the byes that stood in for them."""
        if not (tournament.starters and tournament.behaviours.unplayed_rounds_count_fairly):
            return Disregarded()
        schedule = [_circle(tournament.starters, turn) for turn in range(self.last_round(tournament) or 0)]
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

    def allows(self, tournament: Tournament, paired: RoundPaired) -> bool:
        return [(p.red, p.blue) for p in paired.pairings] == self.pair(tournament, {}) and not paired.results

    def has_run_out(self, tournament: Tournament) -> bool:
        return False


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
