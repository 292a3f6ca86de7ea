"""The state of a tournament, and the fold of its events into it. Results stay in the matches."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.model.setup.units import Referee
from domain.model.versions import NEWEST, VERSIONS, Behaviours
from domain.record.lines import Recorded, Unreadable
from domain.tournament import events
from domain.tournament.commands import TournamentSheet
from domain.tournament.events import FORMAT, Change, Pairing, TournamentEvent
from domain.tournament.teams import Team


class Round(Struct, frozen=True):
    number: int
    pairings: tuple[Pairing, ...]
    byes: tuple[str, ...]


class Tournament(Struct, frozen=True, kw_only=True):
    """A tournament after event `seq`, whose time and hash are `at` and `hash`. Teams keep their order."""

    id: str
    sheet: TournamentSheet
    created_at: str
    seq: int
    at: str
    hash: str
    referees: dict[str, Referee]
    teams: dict[str, Team] = {}
    withdrawn: tuple[str, ...] = ()
    rounds: tuple[Round, ...] = ()
    # The teams that round 1 was drawn from, which fix a round robin's whole schedule.
    starters: tuple[str, ...] = ()
    # Every match that has ever been a pairing's, even one that an attached match has replaced.
    matches: tuple[str, ...] = ()
    # Every id in use in its matches, and the team that it belongs to, if any.
    claims: dict[str, str | None] = {}
    closed: bool = False
    # The last event before it last changed servers.
    adopted_after: int = 0

    @property
    def behaviours(self) -> Behaviours:
        return VERSIONS[self.sheet.setup.rules or NEWEST]

    @property
    def active(self) -> list[str]:
        return [team for team in self.teams if team not in self.withdrawn]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for paired in self.rounds for pairing in paired.pairings]


def project(record: Iterable[Recorded[TournamentEvent]]) -> Tournament:
    rest = iter(record)
    tournament = begin(next(rest, None))
    for recorded in rest:
        tournament = apply(tournament, recorded)
    return tournament


def begin(first: Recorded[TournamentEvent] | None) -> Tournament:
    if first is None or not isinstance(created := first.event, events.TournamentCreated):
        raise Unreadable("the first event is not tournament_created")
    if created.format != FORMAT:
        raise Unreadable(f"unknown tournament record format {created.format}")
    # Tournaments from before there was a second version don't state one.
    setup = replace(created.sheet.setup, rules=created.sheet.setup.rules or 1)
    return Tournament(
        id=created.tournament,
        sheet=replace(created.sheet, setup=setup),
        created_at=first.at,
        seq=first.seq,
        at=first.at,
        hash=first.hash,
        referees={referee.id: referee for referee in created.sheet.setup.referees},
    )


def apply(tournament: Tournament, recorded: Recorded[TournamentEvent]) -> Tournament:
    if isinstance(recorded.event, events.TournamentCreated):
        raise Unreadable(f"event {recorded.seq} creates the tournament again")
    return replace(_after(tournament, recorded.event), seq=recorded.seq, at=recorded.at, hash=recorded.hash)


def _after(was: Tournament, event: Change) -> Tournament:
    match event:
        case events.TeamEntered(team) | events.RosterChanged(team):
            ids = [team.id, *(team.prefix + member.id for member in team.players)]
            ids += [team.prefix + unit.id for unit in team.units]
            return replace(
                was, teams=was.teams | {team.id: team}, claims=was.claims | dict.fromkeys(ids, team.id)
            )
        case events.TeamWithdrawn(leaver):
            return replace(was, withdrawn=(*was.withdrawn, leaver))
        case events.RefereeNamed(referee):
            return replace(was, referees=was.referees | {referee.id: referee})
        case events.RoundPaired(number, pairings, byes):
            return replace(
                was,
                rounds=(*was.rounds, Round(number, pairings, byes)),
                starters=was.starters or tuple(was.active),
                matches=(*was.matches, *(pairing.match for pairing in pairings)),
            )
        case events.MatchAttached(round=number, pairing=pairing, people=people):
            return replace(
                was,
                rounds=tuple(_with(pairing, r) if r.number == number else r for r in was.rounds),
                matches=tuple(dict.fromkeys((*was.matches, pairing.match))),  # It may be coming back.
                claims=dict.fromkeys(people) | was.claims,
            )
        case events.TournamentClosed():
            return replace(was, closed=True)
        case events.TournamentAdopted():
            return replace(was, adopted_after=was.seq)
        case _:
            assert_never(event)


def _with(attached: Pairing, paired: Round) -> Round:
    return replace(
        paired, pairings=tuple(attached if p.teams == attached.teams else p for p in paired.pairings)
    )
