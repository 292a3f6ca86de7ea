"""People and units: as a catalogue models them, as a roster lists them, and with every number settled."""

from typing import Annotated, Final, TypeVar

from msgspec import Meta, Struct

from domain.model.setup.bodies import Body
from domain.model.setup.gear import Ability, Steps, Weapon
from domain.model.vocabulary import (
    Count,
    Facing,
    Id,
    Label,
    Level,
    Name,
    PartId,
    Point,
    Positive,
    Side,
    StandingOrder,
    Written,
)

MOST_ENTRIES: Final = 300
LARGEST_SCALE: Final = 60


class Player(Written, frozen=True, kw_only=True):
    """One who `commands_side` may declare for every player of that side, as a team sharing a phone does."""

    id: Id
    name: Label | None = None
    side: Side
    commands_side: bool = False


class Referee(Written, frozen=True):
    """A `head` referee decides appeals."""

    id: Id
    name: Label | None = None
    head: bool = False


class Stats(Written, frozen=True):
    shooting: Count
    melee: Count
    evasion: Count


class Pilot(Written, frozen=True):
    gunnery: Count
    piloting: Count
    evasion: Count


class PartSheet(Written, frozen=True):
    armor: Count
    protection: Count
    core: Count


class Design(Written, frozen=True, kw_only=True):
    """What a model and a unit can both say. A weapon or an ability is a catalogue id, or written out."""

    id: Id
    name: Name | None = None
    scale: Positive | None = None
    move: Steps | None = None
    hp: Positive | None = None
    sp: Count | None = None
    reduction: Count | None = None
    attacks: Annotated[int, Meta(ge=1, le=9)] | None = None
    stats: Stats | None = None
    pilot: Pilot | None = None
    body: Id | None = None
    parts: dict[PartId, PartSheet] | None = None
    carried_on: dict[Id, PartId] = {}
    weapons: Annotated[tuple[Id | Weapon, ...], Meta(max_length=12)] = ()
    abilities: Annotated[tuple[Id | Ability, ...], Meta(max_length=16)] = ()


class UnitSheet(Design, frozen=True, kw_only=True):
    """A roster's entry. Its numbers replace its model's, and its weapons and abilities add to them."""

    player: Id
    model: Id | None = None
    at: Point | None = None
    facing: Facing | None = None
    level: Level | None = None
    standing_order: StandingOrder = StandingOrder.ASK
    summon: bool = False
    scale_approved: bool = False


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A unit as it enters play. It has `hp` in rating combat, and stats and parts in opposed combat."""

    id: Id
    name: Name | None = None
    player: Id
    model: Id | None = None
    scale: int
    summon: bool = False
    at: Point | None
    facing: Facing
    level: Level
    deck: Side | None = None
    standing_order: StandingOrder = StandingOrder.ASK
    move: Steps
    sp: Count
    missiles: Count
    attacks: Positive
    hp: int | None = None
    suit_hp: int = 0
    reduction: Count = 0
    stats: Stats | None = None
    pilot: Pilot | None = None
    body: Body | None = None
    parts: dict[PartId, PartSheet] = {}
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @property
    def cost(self) -> int:
        """roster.points"""
        return sum(weapon.cost for weapon in self.weapons) + sum(ability.cost for ability in self.abilities)


CatalogueEntry = TypeVar("CatalogueEntry", Weapon, Ability, Design, Body)


class Catalogue(Written, frozen=True):
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_ENTRIES)] = ()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MOST_ENTRIES)] = ()
    models: Annotated[tuple[Design, ...], Meta(max_length=MOST_ENTRIES)] = ()
    bodies: Annotated[tuple[Body, ...], Meta(max_length=MOST_ENTRIES)] = ()
