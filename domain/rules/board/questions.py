"""What the rules ask of a board, and the shapes of its answers."""

from abc import ABC, abstractmethod
from math import isqrt
from typing import TypeAlias

from msgspec import Struct

from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.declarations import Leg, Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import Place, Point, Side
from domain.rules.play import Play

Mark: TypeAlias = Target | Point | None
"""What is aimed at. None is a point on the tape board."""


class Distance(Struct, frozen=True, gc=False):
    """Kept as square millimetres, so that a range is never decided by rounding."""

    squared: int

    def is_within(self, millimetres: int) -> bool:
        return self.squared <= millimetres * millimetres

    @property
    def millimetres(self) -> int:
        """Rounded up, so that what is out of range never reads as if it were within it."""
        return isqrt(self.squared - 1) + 1 if self.squared else 0


class Route(Struct, frozen=True, kw_only=True):
    """A move as the board measures it. `cost` is in millimetres, and is for the whole declared path."""

    cost: int
    to: Place
    steps: int
    path: tuple[Point, ...] = ()
    leaves_melee: bool = False
    engaged: bool = False
    minefields: int = 0
    # Those that the record must be told it ends up in melee with, as the board can't measure it later.
    foes: tuple[str, ...] = ()


class Voyage(Struct, frozen=True):
    at: Point | None
    facing: int
    passengers: dict[str, Place]
    minefields: int


class Launch(Struct, frozen=True):
    """The unit on a catapult, where it would come out, and what is in the way."""

    unit: Unit
    to: Place
    obstacle: Cause | None = None
    blocker: str | None = None


class Board(ABC):
    """The defaults are those of a bare field: no levels, hulls or zones of control."""

    has_points = True

    def __init__(self, play: Play) -> None:
        self.play = play

    def take_facts(self) -> None:
        """Bring the game up to date with what the declaration states."""
        if self.play.declaration is not None and self.play.declaration.facts is not None:
            raise Refusal(Rule.TAPE_FACTS, Cause.FACTS_ON_A_MAP)

    @abstractmethod
    def point(self, at: Point | None) -> Point | None:
        """Check a point that a declaration names."""

    @abstractmethod
    def distance(self, unit: Unit, mark: Mark, bands: tuple[int, ...] = ()) -> Distance:
        """`bands` are the upper limits of the weapon's ranges, for a board that is told only a band."""

    def require_within(self, rule: Rule, unit: Unit, mark: Mark, *bands: int) -> None:
        """Nothing reaches beyond the last of its `bands`."""
        distance, limit = self.distance(unit, mark, bands), bands[-1]
        if not distance.is_within(limit):
            target, length = id_of(mark), distance.millimetres
            self.play.forbid(
                rule, Cause.OUT_OF_RANGE, unit=unit.id, target=target, length=length, limit=limit
            )

    @abstractmethod
    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool: ...

    @abstractmethod
    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        """Whether the mark is in the unit's rear."""

    def is_attacked_from_rear(self, defender: Unit, attacker: Unit) -> bool:
        return self.is_behind(defender, attacker)

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        """Whether a hull or terrain lies between them."""
        return False

    def require_clear_line(self, unit: Unit, mark: Mark) -> None:
        """fire.reach"""
        if self.is_screened(unit, mark):
            self.play.forbid(Rule.FIRE_REACH, Cause.HULL_IN_THE_WAY, unit=unit.id, target=id_of(mark))

    def terrain_cover(self, unit: Unit) -> int:
        return 0

    def is_in_water(self, unit: Unit) -> bool:
        return self.play.setup.at_sea and unit.level.is_wet

    def in_melee(self, unit: Unit) -> bool:
        return False

    def in_melee_with(self, unit: Unit, other: Unit) -> bool:
        return False

    def keep_melee(self, unit: str, foes: tuple[str, ...]) -> None:  # noqa: B027 (a board that measures needn't)
        """Note whom a unit is in melee with."""

    @abstractmethod
    def in_area(self, at: Point | None, radius: int) -> list[Target]: ...

    @abstractmethod
    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        """All others on the line from a unit through its target, as far as `reach`."""

    def deck_at(self, at: Point | None) -> Side | None:
        return None

    @abstractmethod
    def route(self, unit: Unit, move: Move) -> Route: ...

    @abstractmethod
    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        """Where a unit comes down when it is thrown straight away from its attacker."""

    def below(self, unit: Unit) -> Place:
        """Where a flyer drops to."""
        return unit.place

    def room_for(self, unit: Unit) -> Place:
        """Where a unit that was out comes back: its last place, or the nearest that is still free."""
        return unit.place

    def water_near(self, at: Point | None) -> Point | None:
        """The point itself, or the nearest water if it is on a hull."""
        return at

    @abstractmethod
    def corrected_place(self, unit: Unit, correction: SetPlace) -> Place: ...


class Sea(Board):
    """What the rules ask only where there are carriers."""

    @abstractmethod
    def voyage(self, carrier: Carrier, legs: tuple[Leg, ...]) -> Voyage: ...

    @abstractmethod
    def run_over(self, carrier: Carrier) -> list[Unit]:
        """The units in the water that a hull now lies on."""

    @abstractmethod
    def overboard(self, unit: Unit) -> Place:
        """The nearest water to a unit."""

    @abstractmethod
    def is_beside(self, unit: Unit, carrier: Carrier) -> bool:
        """On the hull, or near enough to it to use Substitute."""

    @abstractmethod
    def launch(self, carrier: Carrier, candidates: list[Unit], angle: int, throw: int) -> Launch | None: ...

    @abstractmethod
    def to_landing_entry(self, unit: Unit, carrier: Carrier) -> Distance: ...

    @abstractmethod
    def landing_spot(self, unit: Unit, carrier: Carrier, at: Point | None) -> Place: ...

    def foes_on_landing(self) -> tuple[str, ...]:
        """As a route's `foes`."""
        return ()

    @abstractmethod
    def ditching_spot(self, unit: Unit, spot: Place) -> Place: ...

    @abstractmethod
    def reberthed(self, carrier: Carrier, at: Point | None, facing: int) -> dict[str, Place]:
        """Check a place that a referee gives a carrier, and say where it puts those on deck."""


def id_of(mark: Mark) -> str | None:
    return mark.id if isinstance(mark, (Unit, Carrier)) else None


def position(thing: Mark) -> Point:
    """The coordinates of something on a board that has them."""
    at = thing.at if isinstance(thing, (Unit, Carrier)) else thing
    if at is None:
        raise Refusal(Rule.TABLE_GRID, Cause.POINT_NEEDED)
    return at
