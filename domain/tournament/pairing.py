"""Working out the next round, to preview it or to record it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from domain.model.refusal import TournamentRefusal
from domain.model.state import Match
from domain.model.tournament_causes import TournamentCause
from domain.tournament.admission import require_active, require_another_round, require_every_result
from domain.tournament.commands import Meeting, PairRound
from domain.tournament.events import Pairing, RoundPaired
from domain.tournament.outcomes import Outcome, outcomes_of
from domain.tournament.sheet import TieBreak
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of
from domain.tournament.systems.base import Concern, Pairs, Plan, SystemRules


class NextRound(NamedTuple):
    system: SystemRules
    results: dict[str, Outcome]
    plan: Plan

    def concerns(self, matches: Mapping[str, Match]) -> list[Concern]:
        return self.system.concerns(outcomes_of(matches.values()), self.plan)


def next_round(tournament: Tournament, command: PairRound, matches: Mapping[str, Match]) -> NextRound:
    require_another_round(tournament)
    if command.cut and not (tournament.sheet.top_cut and tournament.rounds):
        raise TournamentRefusal(TournamentCause.NO_CUT_TO_MAKE)
    system = system_of(tournament, cut=command.cut)
    results = _every_result(tournament, command, matches) if system.pairs_by_results else {}
    if command.pairings is None:
        return NextRound(system, results, system.plan(results))
    return NextRound(system, results, system.plan_by_hand(results, _pairs(tournament, command.pairings)))


def pair_round(
    tournament: Tournament, command: PairRound, matches: Mapping[str, Match], new_id: Callable[[], str]
) -> RoundPaired:
    _, results, plan = next_round(tournament, command, matches)
    teams = tournament.teams
    return RoundPaired(
        round=len(tournament.rounds) + 1,
        pairings=tuple(
            Pairing(red, blue, new_id() if teams[red].units and teams[blue].units else None)
            for red, blue in plan.pairs
        ),
        byes=plan.byes,
        results=tuple(results.values()),
        by_hand=command.pairings is not None,
        draw=tournament.draw,
        bracket=plan.bracket,
    )


def as_cited(tournament: Tournament, outcome: Outcome) -> Outcome:
    """A round's record has carrier damage only where it could bear on a pairing."""
    sheet = tournament.sheet
    is_needed = sheet.has_knockout or TieBreak.CARRIER_DAMAGE in (sheet.tie_breaks or ())
    return outcome if is_needed else replace(outcome, carrier_damage={})


def _every_result(
    tournament: Tournament, command: PairRound, matches: Mapping[str, Match]
) -> dict[str, Outcome]:
    outcomes = outcomes_of(matches[match_id] for match_id in tournament.counted_matches)
    require_every_result(tournament, outcomes)
    disputed = [p for p in tournament.pairings if (s := tournament.score(p, outcomes)) and s.provisional]
    if disputed and not command.despite_disputes:
        raise TournamentRefusal(TournamentCause.RESULTS_DISPUTED, matches=tournament.named(disputed))
    return {match_id: as_cited(tournament, outcome) for match_id, outcome in outcomes.items()}


def _pairs(tournament: Tournament, meetings: tuple[Meeting, ...]) -> Pairs:
    pairs, present, seen = [(each.red, each.blue) for each in meetings], tournament.present, set()
    for team in (team for pair in pairs for team in pair):
        require_active(tournament, team)
        if team in seen or team not in present:
            cause = TournamentCause.TEAM_PAIRED_TWICE if team in seen else TournamentCause.TEAM_SITS_OUT
            raise TournamentRefusal(cause, team=tournament.teams[team].label)
        seen.add(team)
    return pairs
