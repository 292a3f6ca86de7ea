"""The small words that every other module shares, and the bounds on what people may type."""

from enum import StrEnum, auto
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

STEP: Final = 150
"""One step, in millimetres. A hex is one step across."""

SYSTEM: Final = "system"
"""The author of every event that no person wrote."""

# Python's `$` also matches before a final line break, hence the look-aheads.
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$(?!\n)")]
Label = Annotated[str, Meta(min_length=1, max_length=120, pattern=r"^[^\x00-\x1f\x7f]*$(?!\n)")]
Prose = Annotated[
    str, Meta(min_length=1, max_length=2000, pattern=r"^(?=\s*\S)[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$")
]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Face = Annotated[int, Meta(ge=1, le=6)]
Facing = Annotated[int, Meta(ge=0, le=359)]
Length = Annotated[int, Meta(ge=0, le=100_000)]
Seconds = Annotated[int, Meta(ge=0, le=31_536_000)]
Seq = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]
Point: TypeAlias = tuple[Coordinate, Coordinate]


class Written(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Something that a person writes, so that a misspelt key is an error."""


class Side(StrEnum):
    RED = auto()
    BLUE = auto()

    @property
    def enemy(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED

    @property
    def carrier_id(self) -> str:
        return f"{self}-carrier"


class Level(StrEnum):
    SURFACE = auto()
    DECK = auto()
    AIR = auto()
    UNDERWATER = auto()

    @property
    def is_wet(self) -> bool:
        return self in (Level.SURFACE, Level.UNDERWATER)


class Part(StrEnum):
    """The parts of the stock body."""

    HEAD = auto()
    TORSO = auto()
    FORE_LEFT = auto()
    FORE_RIGHT = auto()
    HIND_LEFT = auto()
    HIND_RIGHT = auto()
    TAIL = auto()


PartId = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]{0,39}$(?!\n)")]
STOCK_PARTS: Final = tuple(part.value for part in Part)
TORSO: Final = Part.TORSO.value
"""The part that every body has. It stands in for any that a unit lacks."""


def settle_part(struct: Struct, part: PartId) -> None:
    """A record leaves out a `part` that is at its default, but msgspec knows a default only by identity."""
    if part == TORSO:
        force_setattr(struct, "part", TORSO)


class PhaseKind(StrEnum):
    MOVEMENT = auto()
    ACTION = auto()


class Condition(StrEnum):
    FALLEN = auto()
    STUNNED = auto()
    DEMORALISED = auto()
    MISLED = auto()
    JAMMED = auto()
    PROTECTED = auto()
    RESUPPLYING = auto()


class Penalty(StrEnum):
    """What a lasting result lowers."""

    ATTACK = auto()
    EVASION = auto()
    MOVE = auto()


class StandingOrder(StrEnum):
    """Whether a unit reacts without its player being asked."""

    ASK = auto()
    ALWAYS = auto()
    NEVER = auto()


class Translated(Written, frozen=True):
    en: Label
    """The name in English."""
    ja: Label
    """The name in Japanese."""


Name: TypeAlias = Label | Translated


class Place(Struct, frozen=True, omit_defaults=True, gc=False):
    """Where a unit stands. On the tape board, `at` is None."""

    at: Point | None
    facing: int
    level: Level
    deck: Side | None = None


def divide(dividend: int, divisor: int) -> int:
    """number.rounding: the fraction is dropped, toward zero."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)
