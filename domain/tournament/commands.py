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
    """The id of the team that leaves. It keeps its results."""


class ReturnTeam(Written, frozen=True):
    team: Id
    """The id of a team that has withdrawn, and is to be paired again."""


class RemoveTeam(Written, frozen=True):
    team: Id
    """The id of a team that was entered by mistake, and has no place in any round."""


class SitOut(Written, frozen=True):
    team: Id
    """The id of the team."""
    rounds: Annotated[tuple[RoundNumber, ...], Meta(max_length=200)]
    """The numbers of all the rounds that it will miss, of those that are yet to be paired."""


class KeepApart(Written, frozen=True):
    teams: Annotated[tuple[Id, ...], Meta(min_length=2, max_length=2)]
    """The ids of the two teams."""
    apart: bool = True
    """True keeps them from meeting in a Swiss round, and false lets them meet again."""


class NameReferee(Written, frozen=True):
    referee: Referee


class Meeting(Written, frozen=True):
    red: Id
    """The id of the team that plays red."""
    blue: Id
    """The id of the team that plays blue."""


class PairRound(Written, frozen=True):
    """Pair the next round."""

    despite_disputes: bool = False
    """Whether to go by disputed results as they stand, and not wait for a referee."""
    pairings: Annotated[tuple[Meeting, ...], Meta(max_length=MOST_TEAMS // 2)] | None = None
    """The organiser's own pairings, from table 1 on. By default, the system makes them."""
    cut: bool = False
    """Whether to begin the top cut before it is due."""


class UnpairRound(Written, frozen=True):
    """Take back the latest round."""

    reason: Label
    """Why, for the record."""
    despite_play: bool = False
    """Whether to do so even if a table has play or a slip."""


class UpholdAdvance(Written, frozen=True):
    """Let a team keep its place in a knockout, though the result that gave it was overturned."""

    round: RoundNumber
    """The number of the round that it has the place in."""
    team: Id
    """The id of the team."""
    reason: Label
    """Why, for the record."""


class ResultSheet(Written, frozen=True):
    """One table's result, as a referee or one of its teams reports it."""

    round: RoundNumber
    """The number of the round, from 1."""
    red: Id
    """The id of the team that was paired as red."""
    blue: Id
    """The id of the team that was paired as blue."""
    slip: Slip | None
    """The result, or null to say that there is none."""
    reason: Label | None = None
    """A note for the record."""


class ReportResult(Written, frozen=True):
    by: Id
    result: ResultSheet


class SetTimer(Written, frozen=True):
    """Start, stop or clear the round timer."""

    seconds: Annotated[int, Meta(ge=0, le=86_400)] | None = None
    """The seconds that are left. By default, it keeps what it has."""
    running: bool = True
    """True runs it, and false stops it."""
    round: RoundNumber | None = None
    """The number of the round that it is for. By default, a new timer is the latest round's."""


class AttachMatch(Written, frozen=True):
    """Count a match that exists already as a pairing's."""

    round: RoundNumber
    """The number of the pairing's round, from 1."""
    red: Id
    """The id of the team that played red in that match."""
    blue: Id
    """The id of the team that played blue in that match."""
    match: Uuid
    """The id of the match."""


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
