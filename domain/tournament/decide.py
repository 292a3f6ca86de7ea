"""The one way that a tournament changes: a command goes in, and an event or a refusal comes out."""

from collections.abc import Callable, Mapping
from typing import assert_never

from msgspec.structs import asdict, replace

from domain.model.refusal import TournamentRefusal
from domain.model.state import Match
from domain.model.tournament_causes import TournamentCause
from domain.model.vocabulary import SYSTEM
from domain.record.chain import GENESIS
from domain.record.lines import Recorded, write_line
from domain.tournament import commands, events
from domain.tournament.admission import admit, admit_sheet, require_fit_to_attach, require_round
from domain.tournament.commands import Command
from domain.tournament.events import FORMAT, Change, Pairing, TournamentEvent
from domain.tournament.outcomes import has_play, outcomes_of
from domain.tournament.pairing import pair_round
from domain.tournament.rosters import check_roster, settled
from domain.tournament.sheet import TournamentSheet
from domain.tournament.standings import standings
from domain.tournament.state import Tournament


def create_tournament(tournament_id: str, sheet: TournamentSheet, at: str) -> Recorded[TournamentEvent]:
    admit_sheet(sheet)
    sheet = replace(sheet, setup=settled(sheet.setup))
    return write_line(GENESIS, 1, at, SYSTEM, events.TournamentCreated(tournament_id, FORMAT, sheet))


def decide(
    tournament: Tournament, command: Command, at: str, matches: Mapping[str, Match], new_id: Callable[[], str]
) -> Recorded[TournamentEvent]:
    """`matches` must hold those that `matches_needed` names."""
    at = max(at, tournament.at)
    event = _event_for(tournament, command, at, matches, new_id)
    admit(tournament, event)
    return write_line(tournament.hash, tournament.seq + 1, at, SYSTEM, event)


def matches_needed(tournament: Tournament, command: Command) -> list[str]:
    match command:
        case commands.PairRound() | commands.UpholdAdvance():
            return tournament.counted_matches
        case commands.UnpairRound():
            return [p.match for p in tournament.pairings if p.match and p.round == len(tournament.rounds)]
        case commands.ReportResult(result=result):
            pairing = tournament.fixture(result.round, frozenset((result.red, result.blue)))
            return [pairing.counted_match] if pairing and pairing.counted_match else []
        case commands.AttachMatch():
            return [command.match]
        case _:
            return []


def _event_for(  # noqa: C901 (a case for each command)
    tournament: Tournament, command: Command, at: str, matches: Mapping[str, Match], new_id: Callable[[], str]
) -> Change:
    match command:
        case commands.EnterTeam(team):
            check_roster(tournament.sheet.setup, team)
            return events.TeamEntered(team)
        case commands.ChangeRoster(team):
            check_roster(tournament.sheet.setup, team)
            return events.RosterChanged(team)
        case commands.WithdrawTeam(leaver):
            return events.TeamWithdrawn(leaver)
        case commands.ReturnTeam(leaver):
            return events.TeamReturned(leaver)
        case commands.RemoveTeam(leaver):
            return events.TeamRemoved(leaver)
        case commands.SitOut(absentee, rounds):
            return events.AbsenceNoted(absentee, tuple(sorted(set(rounds))))
        case commands.KeepApart(teams, apart):
            return events.SeparationNoted((teams[0], teams[1]), apart)
        case commands.NameReferee(referee):
            return events.RefereeNamed(referee)
        case commands.PairRound():
            return pair_round(tournament, command, matches, new_id)
        case commands.UnpairRound():
            return _unpair(tournament, command, matches)
        case commands.UpholdAdvance():
            return _uphold(tournament, command, matches)
        case commands.ReportResult():
            return _report(tournament, command, matches)
        case commands.SetTimer():
            return _set_timer(tournament, command, at)
        case commands.AttachMatch():
            return _attach(tournament, command, matches[command.match])
        case commands.Close():
            return events.TournamentClosed()
        case commands.Adopt(origin):
            return events.TournamentAdopted(origin)
        case _:
            assert_never(command)


def _unpair(tournament: Tournament, command: commands.UnpairRound, matches: Mapping[str, Match]) -> Change:
    latest = require_round(tournament, len(tournament.rounds))
    played = [
        pairing
        for pairing in latest.pairings
        if pairing.slips.stands
        or pairing.slips.reports
        or (pairing.match and has_play(matches[pairing.match]))
    ]
    if played and not command.despite_play:
        raise TournamentRefusal(TournamentCause.ROUND_HAS_PLAY, matches=tournament.named(played))
    return events.RoundUnpaired(latest.number, command.reason)


def _uphold(tournament: Tournament, command: commands.UpholdAdvance, matches: Mapping[str, Match]) -> Change:
    bracket = standings(tournament, outcomes_of(matches.values())).bracket
    if not (bracket and (command.round, command.team) in ((o.round, o.team) for o in bracket.overturned)):
        raise TournamentRefusal(TournamentCause.NOTHING_TO_UPHOLD, team=command.team, round=command.round)
    return events.AdvanceUpheld(command.round, command.team, command.reason)


def _report(tournament: Tournament, command: commands.ReportResult, matches: Mapping[str, Match]) -> Change:
    event = events.ResultReported(command.by, **asdict(command.result))
    admit(tournament, event)  # First, so that nobody else learns whether a delayed or private match is over.
    if event.slip and outcomes_of(matches[match_id] for match_id in matches_needed(tournament, command)):
        raise TournamentRefusal(TournamentCause.RESULT_IS_RECORDED)
    return event


def _set_timer(tournament: Tournament, command: commands.SetTimer, at: str) -> Change:
    timer = tournament.timer
    if command.seconds is not None:
        return events.TimerSet(command.round or len(tournament.rounds), command.seconds, command.running)
    if timer is None:
        raise TournamentRefusal(TournamentCause.NO_TIMER)
    return events.TimerSet(command.round or timer.round, timer.left_at(at), command.running)


def _attach(tournament: Tournament, command: commands.AttachMatch, match: Match) -> Change:
    pairing = Pairing(command.red, command.blue, command.match)
    require_fit_to_attach(tournament, pairing, match)
    return events.MatchAttached(command.round, pairing, match.seq, match.ledger.people)
