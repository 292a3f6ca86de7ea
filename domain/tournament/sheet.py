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
    """What a round is worth in the standings. Whoever forfeits or is absent gets nothing."""

    win: _Award = 3
    """The points for a win."""
    draw: _Award = 1
    """The points for a draw."""
    loss: _Award = 0
    """The points for a loss."""
    bye: _Award | None = None
    """The points for a bye. By default, it is worth a win."""

    @property
    def for_a_bye(self) -> int:
        return self.win if self.bye is None else self.bye


class TournamentSheet(Written, frozen=True, kw_only=True):
    title: Label
    """What it is called. Each match's title starts with it."""
    system: System
    """How its rounds are paired."""
    rounds: RoundNumber | None = None
    """The most rounds before any top cut. By default a round robin runs in full, and Swiss until closed."""
    top_cut: Annotated[int, Meta(ge=2, le=MOST_TEAMS)] | None = None
    """How many teams play a knockout after those rounds."""
    drawn_ties: DrawnTies = DrawnTies.SCORE
    """Who goes on from a drawn knockout match."""
    first_round: FirstRound = FirstRound.ENTRY
    """Whether round 1 is paired in the order of entry, or at random."""
    points: Points = Points()
    """What a win, a draw, a loss and a bye are worth."""
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=len(TieBreak))] | None = None
    """What ranks teams that are level on points, in order. By default, the system's usual ones."""
    setup: SetupSheet = SetupSheet()
    """Every match's set-up, and so with no players or units."""

    @property
    def has_knockout(self) -> bool:
        return self.system is System.KNOCKOUT or self.top_cut is not None

    @property
    def carrier_hp(self) -> int | None:
        """What each carrier starts with, if there are any."""
        return self.setup.house.carrier_hp if SCENARIOS[self.setup.scenario].carriers else None
