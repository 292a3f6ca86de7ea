"""Events that move units and carriers."""

from domain.model.causes import Cause
from domain.model.events.base import Event, UnitEvent
from domain.model.rule_ids import Rule
from domain.model.setup.units import Profile
from domain.model.vocabulary import Place, Point, Side


class UnitJoined(Event, frozen=True):
    profile: Profile


class UnitMoved(UnitEvent, frozen=True):
    """`path` is what it really travelled, which is less than was declared if it was `engaged` on the way."""

    to: Place
    steps: int
    path: tuple[Point, ...] = ()
    boosted: bool = False
    engaged: bool = False


class MoveLost(UnitEvent, frozen=True):
    pass


class UnitPlaced(UnitEvent, frozen=True):
    """Put somewhere by `rule`, not by its own move."""

    to: Place
    rule: Rule


class UnitReturned(UnitEvent, frozen=True):
    """A unit that was out is back in play."""

    to: Place


class StepsStated(UnitEvent, frozen=True):
    steps: int


class MeleeStated(UnitEvent, frozen=True):
    """On the tape board, it is in melee with these `foes` and no others."""

    foes: tuple[str, ...] = ()


class CarrierSailed(Event, frozen=True):
    side: Side
    at: Point | None
    facing: int
    passengers: dict[str, Place] = {}


class CatapultAimed(Event, frozen=True):
    side: Side
    angle: int


class UnitLaunched(UnitEvent, frozen=True):
    to: Place
    steps: int


class LaunchStopped(UnitEvent, frozen=True):
    rule: Rule
    cause: Cause
    blocker: str | None = None


class UnitLanded(UnitEvent, frozen=True):
    to: Place
    ditched: bool = False
