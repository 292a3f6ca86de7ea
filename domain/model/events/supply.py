"""Events that change what a unit carries."""

from msgspec import Struct

from domain.model.events.base import UnitEvent
from domain.model.vocabulary import PartId


class ResupplyStarted(UnitEvent, frozen=True):
    pass


class Refill(Struct, frozen=True, omit_defaults=True, gc=False):
    armor: int
    ammo: int | None = None
    energy: int | None = None


class ResupplyCompleted(UnitEvent, frozen=True):
    """What it has now. Its listed parts are whole, its penalties are gone, and its booster is ready."""

    hp: int | None = None
    armor: dict[PartId, int] = {}
    weapons: dict[str, Refill] = {}


class ResupplyInterrupted(UnitEvent, frozen=True):
    in_melee: bool


class WeaponHandedOver(UnitEvent, frozen=True):
    """The new owner holds it under the id `held_as`, on `part`."""

    weapon: str
    to: str
    held_as: str
    part: PartId


class GearPurged(UnitEvent, frozen=True):
    gear: str
