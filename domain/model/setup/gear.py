"""Weapons and abilities: data over a small, closed set of mechanics."""

from collections.abc import Container
from enum import StrEnum, auto
from itertools import chain, count
from typing import Annotated, Final

from msgspec import Meta

from domain.model.vocabulary import (
    TORSO,
    Bonus,
    Count,
    Id,
    Length,
    Level,
    Name,
    PartId,
    Positive,
    Written,
    settle_part,
)

Mount = Annotated[int, Meta(ge=0, le=300, multiple_of=60)]
Arc = Annotated[int, Meta(ge=60, le=360, multiple_of=60)]
Steps = Annotated[int, Meta(ge=0, le=99)]


class EffectKind(StrEnum):
    THROW = auto()
    TRIP = auto()
    STUN = auto()
    DEMORALISE = auto()
    MISLEAD = auto()
    JAM = auto()
    PROTECT = auto()
    HEAL = auto()
    RECOVER = auto()


class Effect(Written, frozen=True):
    """`amount` is the steps thrown (1 if left out) or the points healed (1D6 if left out)."""

    kind: EffectKind
    amount: Annotated[int, Meta(ge=1, le=99)] | None = None


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


class Strike(Written, frozen=True, kw_only=True):
    """A way of attacking. It serves each combat model that it has numbers for."""

    # Opposed combat: the ranges are short, medium and long, in steps.
    power: Count | None = None
    accuracy: Bonus = 0
    range: tuple[Steps, Steps, Steps] | None = None
    mount: Mount = 0
    arc: Arc = 120
    # Rating combat: the ranges are effective and maximum.
    rating: Count | None = None
    bonus: Bonus = 0
    range_mm: tuple[Length, Length] | None = None
    # Reach
    melee: bool = False
    melee_capable: bool = False
    anti_air: bool = False
    air_usable: bool = False
    underwater: bool = False
    indirect: bool = False
    # Spread: `area` is a radius in steps, and `true` is one step.
    piercing: bool = False
    spray: bool = False
    area: Steps | bool = 0
    placed: bool = False
    lays_mines: bool = False
    # Consequences
    harmless: bool = False
    effects: Effects = ()

    @property
    def aims_at_point(self) -> bool:
        return bool(self.area) or self.placed or self.lays_mines

    @property
    def needs_roll(self) -> bool:
        return not self.harmless or bool(self.effects)


class Weapon(Strike, frozen=True, kw_only=True):
    id: Id
    name: Name | None = None
    cost: Count = 0
    part: PartId = TORSO
    weight: Count = 0
    ammo: Count | None = None
    energy: Count | None = None
    counter: bool = False
    misfires: bool = False

    def __post_init__(self) -> None:
        settle_part(self, self.part)


class Trait(StrEnum):
    FLIGHT = auto()
    DIVING = auto()
    SWIMMING = auto()
    CLUMSY = auto()
    BOOSTER = auto()
    VEHICLE = auto()
    SUBSTITUTE = auto()
    DOUBLE_MISSILE = auto()
    WIDE_VIEW = auto()


TRAIT_FOR: Final = {Level.AIR: Trait.FLIGHT, Level.UNDERWATER: Trait.DIVING}
"""What a unit needs in order to be at a level."""


class Ability(Written, frozen=True, kw_only=True):
    """Always on, unless it has a `strike` for enemies or an `aid` for friends, used as an action."""

    id: Id
    name: Name | None = None
    cost: Count = 0
    gear: bool = False
    manual: bool = False
    traits: Annotated[tuple[Trait, ...], Meta(max_length=16)] = ()
    move: Bonus = 0
    reduction: Count = 0
    suit_hp: Count = 0
    strike: Strike | None = None
    aid: Effects = ()
    aid_reach: Steps = 4
    sp: Count = 1
    uses: Positive | None = None


def unused_id(wanted: str, taken: Container[str]) -> str:
    """A unit's second pistol is `pistol-2`."""
    candidates = chain([wanted], (f"{wanted[:36]}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)
