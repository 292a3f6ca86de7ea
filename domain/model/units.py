"""Units and carriers as they stand in a game."""

from typing import TypeAlias

from msgspec import Struct

from domain.model.setup.gear import Ability, Trait, Weapon
from domain.model.setup.tables import ResultText
from domain.model.setup.units import Profile
from domain.model.vocabulary import (
    STOCK_PARTS,
    Condition,
    Level,
    PartId,
    Penalty,
    Place,
    Point,
    Side,
    StandingOrder,
)


class PartState(Struct, frozen=True, gc=False):
    armor: int
    wrecked: bool = False


class WeaponState(Struct, frozen=True, gc=False):
    sheet: Weapon
    ammo: int | None
    energy: int | None
    armor: int
    broken: bool = False
    purged: bool = False

    @property
    def works(self) -> bool:
        return not (self.broken or self.purged)

    @property
    def rounds(self) -> int | None:
        """How many attacks it has left, or None for no limit."""
        return self.ammo if self.ammo is not None else self.energy


class AbilityState(Struct, frozen=True, gc=False):
    sheet: Ability
    uses: int | None
    purged: bool = False


class Unit(Struct, frozen=True, kw_only=True, gc=False):
    """`conditions` gives the number of the last phase that each lasts, or None if time doesn't end it.

    `referred` has the organiser's own texts that tables have given it, until a referee clears them.
    """

    id: str
    side: Side
    player: str
    profile: Profile
    at: Point | None
    facing: int
    level: Level
    deck: Side | None
    hp: int | None
    suit_hp: int
    sp: int
    missiles: int
    parts: dict[PartId, PartState]
    weapons: dict[str, WeaponState]
    abilities: dict[str, AbilityState]
    standing_order: StandingOrder
    conditions: dict[Condition, int | None] = {}
    penalties: dict[Penalty, int] = {}
    referred: tuple[ResultText, ...] = ()
    moved: int = 0
    booster_spent: bool = False
    out: bool = False

    @property
    def place(self) -> Place:
        return Place(self.at, self.facing, self.level, self.deck)

    @property
    def kept_abilities(self) -> list[Ability]:
        return [ability.sheet for ability in self.abilities.values() if not ability.purged]

    @property
    def is_down(self) -> bool:
        return Condition.FALLEN in self.conditions or Condition.STUNNED in self.conditions

    @property
    def has_lost_a_wing(self) -> bool:
        parts = () if self.profile.body is None else self.profile.body.parts
        return any(part.wing and part.id in self.parts and self.parts[part.id].wrecked for part in parts)

    def has(self, trait: Trait) -> bool:
        if trait is Trait.FLIGHT and self.has_lost_a_wing:
            return False
        return any(trait in held.sheet.traits and not held.purged for held in self.abilities.values())


class Carrier(Struct, frozen=True, gc=False):
    id: str
    side: Side
    hp: int
    at: Point | None
    facing: int

    @property
    def is_sunk(self) -> bool:
        return self.hp == 0


Target: TypeAlias = Unit | Carrier


def fielded(profile: Profile, side: Side) -> Unit:
    """A unit with everything that its profile gives it."""
    order = STOCK_PARTS if profile.body is None else profile.body.part_ids
    return Unit(
        id=profile.id,
        side=side,
        player=profile.player,
        profile=profile,
        at=profile.at,
        facing=profile.facing,
        level=profile.level,
        deck=profile.deck,
        hp=profile.hp,
        suit_hp=profile.suit_hp,
        sp=profile.sp,
        missiles=profile.missiles,
        # The record sorts its keys, so the order of parts must not depend on how they were written.
        parts={part: PartState(profile.parts[part].armor) for part in order if part in profile.parts},
        weapons={w.id: WeaponState(w, w.ammo, w.energy, w.weight) for w in profile.weapons},
        abilities={ability.id: AbilityState(ability, ability.uses) for ability in profile.abilities},
        standing_order=profile.standing_order,
    )
