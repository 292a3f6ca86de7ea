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
    """What a hit or an aid does to a unit, besides damage."""

    kind: EffectKind
    """What happens to the unit."""
    amount: Annotated[int, Meta(ge=1, le=99)] | None = None
    """The steps thrown (1 if left out) or the points healed (1D6 if left out)."""


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


class Strike(Written, frozen=True, kw_only=True):
    """A way of attacking. It serves each combat model that it has numbers for."""

    power: Count | None = None
    """Opposed combat: its base damage."""
    accuracy: Bonus = 0
    """Opposed combat: a modifier to the attack."""
    range: tuple[Steps, Steps, Steps] | None = None
    """Opposed combat: the upper limits of short, medium and long range, in steps."""
    mount: Mount = 0
    """Opposed combat: its direction, in degrees counter-clockwise from the unit's facing."""
    arc: Arc = 120
    """Opposed combat: the width that it covers, in degrees."""
    rating: Count | None = None
    """Rating combat: the most that 1D6 may show for a hit."""
    bonus: Bonus = 0
    """Rating combat: what is added to the face for damage."""
    range_mm: tuple[Length, Length] | None = None
    """Rating combat: its effective and its maximum range, in millimetres."""
    # Reach
    melee: bool = False
    """Whether it strikes only in melee, and so needs no range."""
    melee_capable: bool = False
    """Whether it is ranged, but can be fired in melee."""
    anti_air: bool = False
    """Whether it reaches the air from below."""
    air_usable: bool = False
    """Whether it can be used from the air."""
    underwater: bool = False
    """Whether it can be used from or at a unit under water."""
    indirect: bool = False
    """Whether it fires over a hull, and over terrain that blocks fire."""
    # Spread
    piercing: bool = False
    """Whether it attacks everything on its line."""
    spray: bool = False
    """Whether it attacks several targets with one roll."""
    area: Steps | bool = 0
    """The radius that it covers round a point, in steps. True is one step."""
    placed: bool = False
    """Whether it is set at a point, which can't be on a carrier."""
    lays_mines: bool = False
    """Whether it leaves a minefield at its point, or in the nearest water."""
    # Consequences
    harmless: bool = False
    """Whether it does no damage."""
    effects: Effects = ()
    """What a hit does besides damage."""

    @property
    def aims_at_point(self) -> bool:
        return bool(self.area) or self.placed or self.lays_mines

    @property
    def needs_roll(self) -> bool:
        return not self.harmless or bool(self.effects)


class Weapon(Strike, frozen=True, kw_only=True):
    id: Id
    """What catalogues, units and declarations call it."""
    name: Name | None = None
    """What people call it, in one language or both."""
    cost: Count = 0
    """Its cost in build points (MP)."""
    part: PartId = TORSO
    """Opposed combat: the id of the part that carries it."""
    weight: Count = 0
    """Opposed combat: its own armour. A heavy weapon is easier to aim at."""
    ammo: Count | None = None
    """Its attacks between resupplies, if it uses ammunition."""
    energy: Count | None = None
    """Its attacks between resupplies, if it uses energy."""
    counter: bool = False
    """Rating combat: whether it can return fire."""
    misfires: bool = False
    """Whether it breaks on the worst roll."""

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
    """What catalogues, units and declarations call it."""
    name: Name | None = None
    """What people call it, in one language or both."""
    cost: Count = 0
    """Its cost in build points (MP)."""
    gear: bool = False
    """Whether it can be purged."""
    manual: bool = False
    """Whether a referee adjudicates each use, in place of the rules."""
    traits: Annotated[tuple[Trait, ...], Meta(max_length=16)] = ()
    """The traits that it gives its unit."""
    move: Bonus = 0
    """Steps added to the unit's move."""
    reduction: Count = 0
    """Points taken off the damage of each hit on the unit."""
    suit_hp: Count = 0
    """An AT's HP, which is lost first and never restored."""
    strike: Strike | None = None
    """The attack that using it makes."""
    aid: Effects = ()
    """What using it does to the unit itself or to a friend. It can't go with a `strike`."""
    aid_reach: Steps = 4
    """How far its `aid` reaches, in steps."""
    sp: Count = 1
    """The SP that one use costs."""
    uses: Positive | None = None
    """How often it can be used in a match. By default, there is no limit."""


def unused_id(wanted: str, taken: Container[str]) -> str:
    """A unit's second pistol is `pistol-2`."""
    candidates = chain([wanted], (f"{wanted[:36]}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)
