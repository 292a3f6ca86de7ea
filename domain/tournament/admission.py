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
from domain.tournament.state import Tournament
from domain.tournament.systems import system_of
from domain.tournament.teams import Team

MOST_TEAMS: Final = 128
_LONGEST_ID: Final = 40
_RESERVED: Final = (SYSTEM, *(side.carrier_id for side in Side))


def admit(tournament: Tournament, event: Change) -> None:
    match event:
        case events.TeamEntered(team):
            _admit_entry(tournament, team)
        case events.RosterChanged(team):
            _require_active(tournament, team.id)
            _require_own_ids(tournament, team)
        case events.TeamWithdrawn(leaver):
            _require_active(tournament, leaver)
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
    if tournament.rounds and not system_of(tournament).takes_late_entries:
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


def _require_active(tournament: Tournament, team: str) -> None:
    if team not in tournament.teams:
        raise TournamentRefusal(TournamentCause.UNKNOWN_TEAM, team=team)
    if team in tournament.withdrawn:
        raise TournamentRefusal(TournamentCause.TEAM_HAS_WITHDRAWN, team=team)


def _admit_referee(tournament: Tournament, referee: str) -> None:
    if len(tournament.referees) >= MOST_REFEREES:
        raise TournamentRefusal(TournamentCause.TOO_MANY_REFEREES, most=MOST_REFEREES)
    if referee in (*_RESERVED, *tournament.referees) or tournament.claims.get(referee):
        raise TournamentRefusal(TournamentCause.ID_IN_USE, field="id", id=referee)


def _admit_round(tournament: Tournament, paired: events.RoundPaired) -> None:
    require_another_round(tournament)
    seated = [*(pairing.team(side) for pairing in paired.pairings for side in Side), *paired.byes]
    matches = [*tournament.matches, *(pairing.match for pairing in paired.pairings)]
    if not (
        system_of(tournament).allows(tournament, paired)
        and paired.round == len(tournament.rounds) + 1
        and sorted(seated) == sorted(tournament.active)
        and len(set(matches)) == len(matches)
    ):
        raise TournamentRefusal(TournamentCause.ILLEGAL_PAIRING, round=paired.round)


def _admit_attachment(tournament: Tournament, attached: events.MatchAttached) -> None:
    pairing = attached.pairing
    paired = (p.teams for r in tournament.rounds if r.number == attached.round for p in r.pairings)
    if pairing.teams not in paired:
        raise TournamentRefusal(
            TournamentCause.NO_SUCH_PAIRING, round=attached.round, red=pairing.red, blue=pairing.blue
        )
    if any(other.match == pairing.match for other in tournament.pairings):
        raise TournamentRefusal(TournamentCause.MATCH_COUNTED_ALREADY, match=pairing.match)
