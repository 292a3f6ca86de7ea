"""A tournament as its organiser describes it."""

from enum import StrEnum, auto
from typing import Annotated, Final

from msgspec import Meta

from domain.model.setup.scenario import SCENARIOS
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Label, Written

MOST_TEAMS: Final = 128

RoundNumber = Annotated[int, Meta(ge=1, le=200)]
_Award = Annotated[int, Meta(ge=0, le=100)]


class System(StrEnum):
    SWISS = auto()
    ROUND_ROBIN = auto()
    KNOCKOUT = auto()


class TieBreak(StrEnum):
    BUCHHOLZ = auto()
    HEAD_TO_HEAD = auto()
    SONNEBORN_BERGER = auto()
    KILL_DIFFERENCE = auto()
    CARRIER_DAMAGE = auto()


class FirstRound(StrEnum):
    """The order that round 1 is paired in."""

    ENTRY = auto()
    RANDOM = auto()


class DrawnTies(StrEnum):
    """Who goes on from a drawn knockout match. `score` is by kills, then carrier damage, and then seed."""

    SCORE = auto()
    SEED = auto()


class Points(Written, frozen=True, omit_defaults=False):
    """With no `bye`, it is worth a win. Whoever forfeits or is absent gets nothing."""

    win: _Award = 3
    draw: _Award = 1
    loss: _Award = 0
    bye: _Award | None = None

    @property
    def for_a_bye(self) -> int:
        return self.win if self.bye is None else self.bye


class TournamentSheet(Written, frozen=True, kw_only=True):
    """`setup` is every match's, so it has no players or units. With no `rounds`, Swiss is open-ended.

    With a `top_cut`, so many teams play a knockout after those `rounds`.
    """

    title: Label
    system: System
    rounds: RoundNumber | None = None
    top_cut: Annotated[int, Meta(ge=2, le=MOST_TEAMS)] | None = None
    drawn_ties: DrawnTies = DrawnTies.SCORE
    first_round: FirstRound = FirstRound.ENTRY
    points: Points = Points()
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=len(TieBreak))] | None = None
    setup: SetupSheet = SetupSheet()

    @property
    def has_knockout(self) -> bool:
        return self.system is System.KNOCKOUT or self.top_cut is not None

    @property
    def carrier_hp(self) -> int | None:
        """What each carrier starts with, if there are any."""
        return self.setup.house.carrier_hp if SCENARIOS[self.setup.scenario].carriers else None
