"""A roll as it is asked for and as it falls. A target number is a list of named modifiers."""

from enum import StrEnum, auto

from msgspec import Struct

from domain.model.rule_ids import Rule
from domain.model.vocabulary import Side


class Factor(StrEnum):
    """The name of one term in a target number or in an amount of damage."""

    BASE = auto()
    SKILL = auto()
    RATING = auto()
    ACCURACY = auto()
    MOVED = auto()
    STATIONARY = auto()
    SHORT_RANGE = auto()
    LONG_RANGE = auto()
    TARGET_BEHIND = auto()
    FROM_REAR = auto()
    AIM = auto()
    COVER = auto()
    TERRAIN = auto()
    CORE_DAMAGE = auto()
    JAMMED = auto()
    FALLEN = auto()
    CORE = auto()
    DAMAGE = auto()
    LIMIT = auto()
    POWER = auto()
    MARGIN = auto()
    FACE = auto()
    BONUS = auto()
    REDUCTION = auto()
    PROTECTED = auto()
    HULL = auto()
    REFEREE = auto()


class Modifier(Struct, frozen=True, omit_defaults=True, gc=False):
    """`label` is what a referee called a modifier of their own."""

    name: Factor
    value: int
    label: str | None = None


Modifiers = tuple[Modifier, ...]


def terms(base: tuple[Factor, int], *others: tuple[Factor, int]) -> Modifiers:
    """A base number, and those of its modifiers that change it."""
    return modified((Modifier(*base),), *others)


def modified(number: Modifiers, *others: tuple[Factor, int]) -> Modifiers:
    return (*number, *[Modifier(name, value) for name, value in others if value])


def total(modifiers: Modifiers) -> int:
    return sum([modifier.value for modifier in modifiers])


def limited(modifiers: Modifiers, *, least: int | None = None, most: int | None = None) -> Modifiers:
    """Keep a number within its limits by one more term, so that the terms still add up to it."""
    value = total(modifiers)
    if least is not None and value < least:
        return (*modifiers, Modifier(Factor.LIMIT, least - value))
    if most is not None and value > most:
        return (*modifiers, Modifier(Factor.LIMIT, most - value))
    return modifiers


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll that the rules ask for: why, how many dice, whose, and for a check, against what."""

    rule: Rule
    count: int
    side: Side
    unit: str | None = None
    target: int | None = None
    modifiers: Modifiers = ()


class Check(Struct, frozen=True, gc=False):
    """Dice that were rolled to come at or under a target."""

    faces: tuple[int, ...]
    target: int

    @property
    def is_double_one(self) -> bool:
        return self.faces == (1, 1)

    @property
    def is_worst(self) -> bool:
        return min(self.faces) == 6

    @property
    def margin(self) -> int:
        return self.target - sum(self.faces)

    @property
    def succeeded(self) -> bool:
        return self.margin >= 0 or self.is_double_one
