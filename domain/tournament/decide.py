"""The one way that a tournament changes: a command goes in, and an event or a refusal comes out."""

from collections.abc import Callable, Mapping
from typing import assert_never

from msgspec.structs import replace

from domain.model.refusal import TournamentRefusal
from domain.model.state import Match
from domain.model.tournament_causes import TournamentCause
from domain.model.vocabulary import SYSTEM
from domain.record.chain import GENESIS
from domain.record.lines import Recorded, write_line
from domain.tournament import commands, events
from domain.tournament.admission import admit, require_another_round, require_fit_to_attach
from domain.tournament.commands import Command, TournamentSheet
from domain.tournament.events import FORMAT, Change, Pairing, TournamentEvent
from domain.tournament.outcomes import Outcome, outcomes_of
from domain.tournament.rosters import check_roster, settled
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of


def create_tournament(tournament_id: str, sheet: TournamentSheet, at: str) -> Recorded[TournamentEvent]:
    sheet = replace(sheet, setup=settled(sheet.setup))
    return write_line(GENESIS, 1, at, SYSTEM, events.TournamentCreated(tournament_id, FORMAT, sheet))


def decide(
    tournament: Tournament, command: Command, at: str, matches: Mapping[str, Match], new_id: Callable[[], str]
) -> Recorded[TournamentEvent]:
    """`matches` must hold the pairings' matches for `PairRound`, and the one named for `AttachMatch`."""
    event: Change
    match command:
        case commands.EnterTeam(team):
            check_roster(tournament.sheet.setup, team)
            event = events.TeamEntered(team)
        case commands.ChangeRoster(team):
            check_roster(tournament.sheet.setup, team)
            event = events.RosterChanged(team)
        case commands.WithdrawTeam(leaver):
            event = events.TeamWithdrawn(leaver)
        case commands.NameReferee(referee):
            event = events.RefereeNamed(referee)
        case commands.PairRound():
            event = _pair(tournament, command, matches, new_id)
        case commands.AttachMatch():
            event = _attach(tournament, command, matches[command.match])
        case commands.Close():
            event = events.TournamentClosed()
        case commands.Adopt(origin):
            event = events.TournamentAdopted(origin)
        case _:
            assert_never(command)
    admit(tournament, event)
    return write_line(tournament.hash, tournament.seq + 1, max(at, tournament.at), SYSTEM, event)


def _pair(
    tournament: Tournament,
    command: commands.PairRound,
    matches: Mapping[str, Match],
    new_id: Callable[[], str],
) -> events.RoundPaired:
    require_another_round(tournament)
    system = system_of(tournament)
    results = _every_result(tournament, command, matches) if system.pairs_by_results else {}
    pairs = system.pair(tournament, results)
    return events.RoundPaired(
        round=len(tournament.rounds) + 1,
        pairings=tuple(Pairing(red, blue, new_id()) for red, blue in pairs),
        byes=tuple(team for team in tournament.active if all(team not in pair for pair in pairs)),
        results=tuple(results.values()),
    )


def _every_result(
    tournament: Tournament, command: commands.PairRound, matches: Mapping[str, Match]
) -> dict[str, Outcome]:
    pairings = tournament.pairings
    results = outcomes_of(matches[pairing.match] for pairing in pairings)
    if unfinished := [pairing for pairing in pairings if pairing.match not in results]:
        raise TournamentRefusal(TournamentCause.MATCHES_UNFINISHED, matches=_named(tournament, unfinished))
    disputed = [pairing for pairing in pairings if results[pairing.match].provisional]
    if disputed and not command.despite_disputes:
        raise TournamentRefusal(TournamentCause.RESULTS_DISPUTED, matches=_named(tournament, disputed))
    return results


def _named(tournament: Tournament, pairings: list[Pairing]) -> str:
    teams = tournament.teams
    return ", ".join(f"{teams[pairing.red].label} vs {teams[pairing.blue].label}" for pairing in pairings)


def _attach(tournament: Tournament, command: commands.AttachMatch, match: Match) -> events.MatchAttached:
    pairing = Pairing(command.red, command.blue, command.match)
    require_fit_to_attach(tournament, pairing, match)
    return events.MatchAttached(command.round, pairing, match.seq, match.ledger.people)
