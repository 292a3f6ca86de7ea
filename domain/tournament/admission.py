"""The rules that each event must keep, whether it is being decided or audited."""

from collections.abc import Iterator
from typing import Final, assert_never

from domain.model.refusal import TournamentRefusal
from domain.model.setup.sheet import MOST_REFEREES
from domain.model.state import Match
from domain.model.tournament_causes import TournamentCause
from domain.model.vocabulary import SYSTEM, Side
from domain.tournament import events
from domain.tournament.ending import last_round
from domain.tournament.events import Change, Pairing
from domain.tournament.outcomes import Outcomes
from domain.tournament.sheet import MOST_TEAMS, System, TieBreak, TournamentSheet
from domain.tournament.state import Round, Tournament
from domain.tournament.systems import system_of
from domain.tournament.teams import Team

MOST_REPORTS: Final = 5
_LONGEST_ID: Final = 40
_RESERVED: Final = (SYSTEM, *(side.carrier_id for side in Side))


def admit_sheet(sheet: TournamentSheet) -> None:
    points, tie_breaks = sheet.points, sheet.tie_breaks or ()
    if sheet.system is System.KNOCKOUT and (sheet.rounds or sheet.top_cut):
        raise TournamentRefusal(TournamentCause.KNOCKOUT_HAS_NO_ROUNDS)
    if not (points.win >= points.draw >= points.loss and points.win > points.loss):
        raise TournamentRefusal(TournamentCause.POINTS_OUT_OF_ORDER)
    if len(set(tie_breaks)) < len(tie_breaks):
        raise TournamentRefusal(TournamentCause.TIE_BREAK_TWICE)
    if TieBreak.CARRIER_DAMAGE in tie_breaks and sheet.carrier_hp is None:
        raise TournamentRefusal(TournamentCause.NO_CARRIERS, field="tie_breaks")


def admit(tournament: Tournament, event: Change) -> None:  # noqa: C901 (a case for each event)
    match event:
        case events.TeamEntered(team):
            _admit_entry(tournament, team)
        case events.RosterChanged(team):
            require_active(tournament, team.id)
            _require_own_ids(tournament, team)
        case events.TeamWithdrawn(leaver):
            require_active(tournament, leaver)
        case events.TeamReturned(leaver):
            _admit_return(tournament, leaver)
        case events.TeamRemoved(leaver):
            _admit_removal(tournament, leaver)
        case events.AbsenceNoted():
            _admit_absence(tournament, event)
        case events.SeparationNoted():
            _admit_separation(tournament, event)
        case events.RoundUnpaired(number):
            if require_round(tournament, number) is not tournament.rounds[-1]:
                raise TournamentRefusal(TournamentCause.ILLEGAL_PAIRING, round=number)
        case events.AdvanceUpheld(number, winner):
            paired = require_round(tournament, number)
            if winner not in paired.bracket or winner in paired.upheld:
                raise TournamentRefusal(TournamentCause.NOTHING_TO_UPHOLD, team=winner, round=number)
        case events.ResultReported():
            _admit_result(tournament, event)
        case events.TimerSet(number):
            require_round(tournament, number)
        case events.RefereeNamed(referee):
            _admit_referee(tournament, referee.id)
        case events.RoundPaired():
            _admit_round(tournament, event)
        case events.MatchAttached():
            _admit_attachment(tournament, event)
        case events.TournamentClosed():
            _admit_closure(tournament)
        case events.TournamentAdopted():
            pass
        case _:
            assert_never(event)


def require_another_round(tournament: Tournament) -> None:
    _require_rounds_left(tournament)
    if len(tournament.active) < len(Side):
        raise TournamentRefusal(TournamentCause.TOO_FEW_TEAMS)


def require_round(tournament: Tournament, number: int) -> Round:
    if not 1 <= number <= len(tournament.rounds):
        raise TournamentRefusal(TournamentCause.ROUND_NOT_PAIRED, round=max(number, 1))
    return tournament.rounds[number - 1]


def require_every_result(tournament: Tournament, outcomes: Outcomes) -> None:
    if unfinished := [pairing for pairing in tournament.pairings if not tournament.score(pairing, outcomes)]:
        raise TournamentRefusal(TournamentCause.MATCHES_UNFINISHED, matches=tournament.named(unfinished))


def require_fit_to_attach(tournament: Tournament, pairing: Pairing, match: Match) -> None:
    """The tournament's tokens become good in the match, so an id in both must mean the same person."""
    due, found = tournament.sheet.setup.scenario, match.setup.scenario
    if found is not due:
        raise TournamentRefusal(TournamentCause.OTHER_SCENARIO, due=due, found=found)
    misplaced = [referee for referee in match.ledger.referees if referee in tournament.teams]
    for player in match.game.players.values():
        in_other_team = player.id in tournament.teams and player.id != pairing.team(player.side)
        if in_other_team or player.id in tournament.referees:
            misplaced.append(player.id)
    if misplaced:
        raise TournamentRefusal(TournamentCause.PERSON_IN_OTHER_ROLE, id=misplaced[0])


def _require_rounds_left(tournament: Tournament) -> None:
    if len(tournament.rounds) == (last := last_round(tournament)):
        raise TournamentRefusal(TournamentCause.ALL_ROUNDS_PAIRED, last=last)


def _admit_closure(tournament: Tournament) -> None:
    if not tournament.rounds:
        raise TournamentRefusal(TournamentCause.NO_ROUND_PAIRED)
    _require_rounds_left(tournament)


def _admit_entry(tournament: Tournament, team: Team) -> None:
    if tournament.rounds and system_of(tournament).is_scheduled:
        raise TournamentRefusal(TournamentCause.ENTRIES_CLOSED)
    _require_rounds_left(tournament)
    if len(tournament.teams) >= MOST_TEAMS:
        raise TournamentRefusal(TournamentCause.TOO_MANY_TEAMS, most=MOST_TEAMS)
    if team.id in (*_RESERVED, *tournament.referees, *tournament.claims):
        raise TournamentRefusal(TournamentCause.ID_IN_USE, field="id", id=team.id)
    _require_own_ids(tournament, team)


def _require_own_ids(tournament: Tournament, team: Team) -> None:
    for field, used in _ids_in_a_match(team):
        if len(used) > _LONGEST_ID:
            raise TournamentRefusal(TournamentCause.ID_TOO_LONG, field=field, id=used, most=_LONGEST_ID)
        if (
            used in _RESERVED
            or used in tournament.referees
            or tournament.claims.get(used, team.id) != team.id
        ):
            raise TournamentRefusal(TournamentCause.ID_IN_USE, field=field, id=used)


def _ids_in_a_match(team: Team) -> Iterator[tuple[str, str]]:
    for index, member in enumerate(team.players):
        yield f"players[{index}].id", team.prefix + member.id
    for index, unit in enumerate(team.units):
        yield f"units[{index}].id", team.prefix + unit.id


def _require_entered(tournament: Tournament, team: str) -> None:
    if team not in tournament.teams:
        raise TournamentRefusal(TournamentCause.UNKNOWN_TEAM, team=team)


def require_active(tournament: Tournament, team: str) -> None:
    _require_entered(tournament, team)
    if team in tournament.withdrawn:
        raise TournamentRefusal(TournamentCause.TEAM_HAS_WITHDRAWN, team=team)


def _admit_return(tournament: Tournament, team: str) -> None:
    _require_entered(tournament, team)
    if team not in tournament.withdrawn:
        raise TournamentRefusal(TournamentCause.TEAM_HAS_NOT_WITHDRAWN, team=team)
    if tournament.rounds and system_of(tournament).is_scheduled and not _has_a_place(tournament, team):
        raise TournamentRefusal(TournamentCause.ENTRIES_CLOSED)


def _admit_removal(tournament: Tournament, team: str) -> None:
    _require_entered(tournament, team)
    if tournament.rounds and _has_a_place(tournament, team):
        raise TournamentRefusal(TournamentCause.TEAM_HAS_BEEN_PAIRED, team=tournament.teams[team].label)


def _has_a_place(tournament: Tournament, team: str) -> bool:
    """A schedule holds a place even for a team that has only sat out."""
    is_scheduled = system_of(tournament).is_scheduled and team in tournament.starters
    return is_scheduled or any(team in (*each.seated, *each.bracket) for each in tournament.rounds)


def _admit_absence(tournament: Tournament, absence: events.AbsenceNoted) -> None:
    require_active(tournament, absence.team)
    last = last_round(tournament)
    for number in absence.rounds:
        if number <= len(tournament.rounds):
            raise TournamentRefusal(TournamentCause.ROUND_IS_PAIRED, round=number)
        if last and number > last:
            raise TournamentRefusal(TournamentCause.ALL_ROUNDS_PAIRED, last=last)


def _admit_separation(tournament: Tournament, separation: events.SeparationNoted) -> None:
    one, other = separation.teams
    _require_entered(tournament, one)
    _require_entered(tournament, other)
    if one == other:
        raise TournamentRefusal(TournamentCause.TEAM_PAIRED_TWICE, team=tournament.teams[one].label)
    if separation.apart and system_of(tournament).is_scheduled:
        raise TournamentRefusal(TournamentCause.MEETINGS_ARE_FIXED)


def _admit_result(tournament: Tournament, result: events.ResultReported) -> None:
    pairing = tournament.fixture(result.round, frozenset((result.red, result.blue)))
    if pairing is None:
        raise TournamentRefusal(
            TournamentCause.NO_SUCH_PAIRING, round=result.round, red=result.red, blue=result.blue
        )
    if pairing.red != result.red:
        raise TournamentRefusal(TournamentCause.SIDES_SWAPPED, red=pairing.red, blue=pairing.blue)
    if result.by not in (*tournament.referees, *pairing.teams):
        raise TournamentRefusal(TournamentCause.NOT_THEIR_RESULT)
    if pairing.slips.reporters.count(result.by) >= MOST_REPORTS:
        raise TournamentRefusal(TournamentCause.TOO_MANY_REPORTS, most=MOST_REPORTS)
    whole, left = tournament.sheet.carrier_hp, result.slip.carrier_hp if result.slip else None
    if left and whole is None:
        raise TournamentRefusal(TournamentCause.NO_CARRIERS, field="slip.carrier_hp")
    if left and whole and max(left.red, left.blue) > whole:
        raise TournamentRefusal(TournamentCause.TOO_MUCH_CARRIER_HP, most=whole)


def _admit_referee(tournament: Tournament, referee: str) -> None:
    if len(tournament.referees) >= MOST_REFEREES:
        raise TournamentRefusal(TournamentCause.TOO_MANY_REFEREES, most=MOST_REFEREES)
    if referee in (*_RESERVED, *tournament.referees) or tournament.claims.get(referee):
        raise TournamentRefusal(TournamentCause.ID_IN_USE, field="id", id=referee)


def _admit_round(tournament: Tournament, paired: events.RoundPaired) -> None:
    require_another_round(tournament)
    system, teams = system_of(tournament, cut=bool(paired.bracket)), tournament.teams
    if [result.match for result in paired.results] != tournament.counted_matches * system.pairs_by_results:
        raise TournamentRefusal(TournamentCause.OTHER_RESULTS, round=paired.round)
    if system.pairs_by_results:
        require_every_result(tournament, paired.outcomes)
    matches = [*tournament.matches, *(pairing.match for pairing in paired.pairings if pairing.match)]
    if not (
        paired.round == len(tournament.rounds) + 1
        and paired.draw == tournament.draw
        and len(set(paired.seated) & set(tournament.present)) == len(paired.seated)
        and len(set(matches)) == len(matches)
        and all(bool(p.match) == bool(teams[p.red].units and teams[p.blue].units) for p in paired.pairings)
        and system.allows(paired)
    ):
        raise TournamentRefusal(TournamentCause.ILLEGAL_PAIRING, round=paired.round)


def _admit_attachment(tournament: Tournament, attached: events.MatchAttached) -> None:
    pairing = attached.pairing
    if not (pairing.match and tournament.fixture(attached.round, pairing.teams)):
        raise TournamentRefusal(
            TournamentCause.NO_SUCH_PAIRING, round=attached.round, red=pairing.red, blue=pairing.blue
        )
    if any(other.match == pairing.match for other in tournament.pairings):
        raise TournamentRefusal(TournamentCause.MATCH_COUNTED_ALREADY, match=pairing.match)
