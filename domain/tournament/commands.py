"""What can be asked of a tournament: by its organiser, but for results and the timer."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.model.setup.units import Referee
from domain.model.vocabulary import Id, Label, Written
from domain.tournament.sheet import MOST_TEAMS, RoundNumber
from domain.tournament.slips import Slip
from domain.tournament.teams import Team

Uuid = Annotated[str, Meta(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$(?!\n)")]


class EnterTeam(Written, frozen=True):
    team: Team


class ChangeRoster(Written, frozen=True):
    team: Team


class WithdrawTeam(Written, frozen=True):
    team: Id


class ReturnTeam(Written, frozen=True):
    team: Id


class RemoveTeam(Written, frozen=True):
    team: Id


class SitOut(Written, frozen=True):
    """`rounds` are all that the team will miss, of those that are yet to be paired."""

    team: Id
    rounds: Annotated[tuple[RoundNumber, ...], Meta(max_length=200)]


class KeepApart(Written, frozen=True):
    teams: Annotated[tuple[Id, ...], Meta(min_length=2, max_length=2)]
    apart: bool = True


class NameReferee(Written, frozen=True):
    referee: Referee


class Meeting(Written, frozen=True):
    red: Id
    blue: Id


class PairRound(Written, frozen=True):
    """A round that goes by results waits for open disputes, unless told not to.

    `pairings` are the organiser's own, from table 1 on. `cut` begins the top cut before it is due.
    """

    despite_disputes: bool = False
    pairings: Annotated[tuple[Meeting, ...], Meta(max_length=MOST_TEAMS // 2)] | None = None
    cut: bool = False


class UnpairRound(Written, frozen=True):
    """Take back the latest round. It is refused if any table has play or a slip, unless told otherwise."""

    reason: Label
    despite_play: bool = False


class UpholdAdvance(Written, frozen=True):
    """Let a team keep its place in a knockout's `round`, though the result that gave it was overturned."""

    round: RoundNumber
    team: Id
    reason: Label


class ResultSheet(Written, frozen=True):
    """`red` and `blue` are the teams as they were paired. A null `slip` says that there is no result."""

    round: RoundNumber
    red: Id
    blue: Id
    slip: Slip | None
    reason: Label | None = None


class ReportResult(Written, frozen=True):
    by: Id
    result: ResultSheet


class SetTimer(Written, frozen=True):
    """With no `seconds`, it keeps what is left. With no `round`, a new timer is the latest round's."""

    seconds: Annotated[int, Meta(ge=0, le=86_400)] | None = None
    running: bool = True
    round: RoundNumber | None = None


class AttachMatch(Written, frozen=True):
    """Count a match that exists already as a pairing's. `red` and `blue` are the teams as they played it."""

    round: RoundNumber
    red: Id
    blue: Id
    match: Uuid


class Close(Written, frozen=True):
    """The round that was paired last is the last."""


class Adopt(Written, frozen=True):
    """This server takes over a tournament that was run at `origin`."""

    origin: Label


Command: TypeAlias = (
    EnterTeam
    | ChangeRoster
    | WithdrawTeam
    | ReturnTeam
    | RemoveTeam
    | SitOut
    | KeepApart
    | NameReferee
    | PairRound
    | UnpairRound
    | UpholdAdvance
    | ReportResult
    | SetTimer
    | AttachMatch
    | Close
    | Adopt
)
