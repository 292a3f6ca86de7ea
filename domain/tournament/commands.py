"""What an organiser can ask of a tournament."""

from enum import StrEnum, auto
from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Referee
from domain.model.vocabulary import Id, Label, Written
from domain.tournament.teams import Team

RoundNumber = Annotated[int, Meta(ge=1, le=200)]
Uuid = Annotated[str, Meta(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$(?!\n)")]


class System(StrEnum):
    SWISS = auto()
    ROUND_ROBIN = auto()


class TournamentSheet(Written, frozen=True, kw_only=True):
    """`setup` is every match's, so it has no players or units. With no `rounds`, Swiss is open-ended."""

    title: Label
    system: System
    rounds: RoundNumber | None = None
    setup: SetupSheet = SetupSheet()


class EnterTeam(Written, frozen=True):
    team: Team


class ChangeRoster(Written, frozen=True):
    team: Team


class WithdrawTeam(Written, frozen=True):
    team: Id


class NameReferee(Written, frozen=True):
    referee: Referee


class PairRound(Written, frozen=True):
    """Swiss pairing is for good, so it waits for open disputes unless told not to."""

    despite_disputes: bool = False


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
    EnterTeam | ChangeRoster | WithdrawTeam | NameReferee | PairRound | AttachMatch | Close | Adopt
)
