"""A tournament's events, and their lines in its record. Each is a commit by itself."""

from typing import Final, TypeAlias

import msgspec
from msgspec import Raw, Struct

from domain.model.setup.units import Referee
from domain.model.vocabulary import SYSTEM, Id, Label, Side, Written
from domain.record.chain import seal
from domain.record.lines import Unreadable
from domain.tournament.commands import TournamentSheet, Uuid
from domain.tournament.outcomes import Outcome
from domain.tournament.teams import Team

FORMAT: Final = 1


class Pairing(Written, frozen=True):
    red: Id
    blue: Id
    match: Uuid

    def team(self, side: Side) -> str:
        return self.red if side is Side.RED else self.blue

    @property
    def teams(self) -> frozenset[str]:
        return frozenset((self.red, self.blue))


class TournamentCreated(Written, frozen=True):
    tournament: Uuid
    format: int
    sheet: TournamentSheet


class TeamEntered(Written, frozen=True):
    team: Team


class RosterChanged(Written, frozen=True):
    team: Team


class TeamWithdrawn(Written, frozen=True):
    team: Id


class RefereeNamed(Written, frozen=True):
    referee: Referee


class RoundPaired(Written, frozen=True):
    """`results` are those that a Swiss pairing went by. Later rulings leave it as it is."""

    round: int
    pairings: tuple[Pairing, ...]
    byes: tuple[Id, ...] = ()
    results: tuple[Outcome, ...] = ()


class MatchAttached(Written, frozen=True):
    """`people` are the ids in use in that match as of its event `seq`, which no later team may take."""

    round: int
    pairing: Pairing
    seq: int
    people: tuple[Id, ...]


class TournamentClosed(Written, frozen=True):
    """No more rounds are paired. Matches in play go on, and rulings still count."""


class TournamentAdopted(Written, frozen=True):
    origin: Label


Change: TypeAlias = (
    TeamEntered
    | RosterChanged
    | TeamWithdrawn
    | RefereeNamed
    | RoundPaired
    | MatchAttached
    | TournamentClosed
    | TournamentAdopted
)
Event: TypeAlias = TournamentCreated | Change

EVENT_TYPES: Final[dict[str, type[Event]]] = {
    "tournament_created": TournamentCreated,
    "team_entered": TeamEntered,
    "roster_changed": RosterChanged,
    "team_withdrawn": TeamWithdrawn,
    "referee_named": RefereeNamed,
    "round_paired": RoundPaired,
    "match_attached": MatchAttached,
    "tournament_closed": TournamentClosed,
    "tournament_adopted": TournamentAdopted,
}
_NAMES: Final = {kind: name for name, kind in EVENT_TYPES.items()}


class Minute(Struct, frozen=True):
    """An event in its place in a tournament's record. `line` is its canonical bytes."""

    seq: int
    at: str
    event: Event
    hash: str
    line: bytes


class _Envelope(Struct):
    seq: int
    at: str
    type: str
    data: Raw
    hash: str


def write_minute(previous: str, seq: int, at: str, event: Event) -> Minute:
    return Minute(seq, at, event, *seal(previous, seq, at, SYSTEM, _NAMES[type(event)], event))


def read_minute(line: bytes) -> Minute:
    """Decode a line, taking its hash on trust."""
    try:
        envelope = msgspec.json.decode(line, type=_Envelope)
        if envelope.type not in EVENT_TYPES:
            raise Unreadable(f"unknown tournament event type {envelope.type!r}")
        event: Event = msgspec.json.decode(envelope.data, type=EVENT_TYPES[envelope.type])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(str(error)) from error
    return Minute(envelope.seq, envelope.at, event, envelope.hash, line)


def citations(event: Event) -> list[tuple[str, int]]:
    """The matches that an event tells of, each with the `seq` that it tells of them through."""
    match event:
        case RoundPaired(pairings=pairings, results=results):
            return [(p.match, 1) for p in pairings] + [(result.match, result.seq) for result in results]
        case MatchAttached(pairing=pairing, seq=seq):
            return [(pairing.match, seq)]
        case _:
            return []
