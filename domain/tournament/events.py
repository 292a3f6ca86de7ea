"""A tournament's events, and their lines in its record. Each is a commit by itself, named after its class."""

from collections.abc import Callable
from typing import Final, TypeAlias, get_args

from msgspec import Raw, ValidationError
from msgspec.json import Decoder

from domain.model.setup.units import Referee
from domain.model.vocabulary import Id, Label, Seconds, Side, Written
from domain.record.lines import Recorded, Unreadable, line_reader, type_name
from domain.tournament.commands import Uuid
from domain.tournament.outcomes import Outcome
from domain.tournament.sheet import TournamentSheet
from domain.tournament.slips import Slip
from domain.tournament.teams import Team

FORMAT: Final = 1


class Pairing(Written, frozen=True):
    """It has no `match` unless both teams have a roster."""

    red: Id
    blue: Id
    match: Uuid | None = None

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


class TeamReturned(Written, frozen=True):
    team: Id


class TeamRemoved(Written, frozen=True):
    team: Id


class AbsenceNoted(Written, frozen=True):
    team: Id
    rounds: tuple[int, ...]


class SeparationNoted(Written, frozen=True):
    teams: tuple[Id, Id]
    apart: bool


class RefereeNamed(Written, frozen=True):
    referee: Referee


class RoundPaired(Written, frozen=True):
    """`results` are those of matches that the pairing went by. Later rulings leave it as it is.

    `draw` is a random first round's order. `bracket` has a knockout round's places, of which each two meet.
    """

    round: int
    pairings: tuple[Pairing, ...]
    byes: tuple[Id, ...] = ()
    results: tuple[Outcome, ...] = ()
    by_hand: bool = False
    draw: tuple[Id, ...] = ()
    bracket: tuple[Id | None, ...] = ()

    @property
    def outcomes(self) -> dict[str, Outcome]:
        return {result.match: result for result in self.results}

    @property
    def seated(self) -> list[str]:
        return [*(pairing.team(side) for pairing in self.pairings for side in Side), *self.byes]


class RoundUnpaired(Written, frozen=True):
    round: int
    reason: Label


class AdvanceUpheld(Written, frozen=True):
    round: int
    team: Id
    reason: Label


class ResultReported(Written, frozen=True):
    """`by` is a referee, or one of the two teams."""

    by: Id
    round: int
    red: Id
    blue: Id
    slip: Slip | None
    reason: Label | None = None


class TimerSet(Written, frozen=True):
    """So many `seconds` were left at the event's time."""

    round: int
    seconds: Seconds
    running: bool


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
    | TeamReturned
    | TeamRemoved
    | AbsenceNoted
    | SeparationNoted
    | RefereeNamed
    | RoundPaired
    | RoundUnpaired
    | AdvanceUpheld
    | ResultReported
    | TimerSet
    | MatchAttached
    | TournamentClosed
    | TournamentAdopted
)
TournamentEvent: TypeAlias = TournamentCreated | Change


def _decode_creation(data: Raw) -> TournamentCreated:
    try:
        return Decoder(TournamentCreated).decode(data)
    except ValidationError as error:
        if str(error).endswith("`$.sheet.setup.rules`"):
            raise Unreadable("this Flattop doesn't have its version of the rules; a newer one may") from error
        raise


read_tournament_line: Final[Callable[[bytes], Recorded[TournamentEvent]]] = line_reader(
    "tournament event",
    {
        **{type_name(kind): Decoder(kind).decode for kind in get_args(Change)},
        "tournament_created": _decode_creation,
    },
)


def citations(event: TournamentEvent) -> list[tuple[str, int]]:
    """The matches that an event tells of, each with the `seq` that it tells of them through."""
    match event:
        case RoundPaired(pairings=pairings, results=results):
            return [(p.match, 1) for p in pairings if p.match] + [(each.match, each.seq) for each in results]
        case MatchAttached(pairing=Pairing(match=str(attached)), seq=seq):
            return [(attached, seq)]
        case _:
            return []
