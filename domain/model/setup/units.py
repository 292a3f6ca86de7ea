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
    id: Id
    """What the record and the API call them. No two people in a match may share one."""
    name: Label | None = None
    """What pages call them."""
    side: Side
    """The side that they play for."""
    commands_side: bool = False
    """Whether they may declare for every player of that side, as a team sharing a phone does."""


class Referee(Written, frozen=True):
    id: Id
    """What the record and the API call them. No two people in a match may share one."""
    name: Label | None = None
    """What pages call them."""
    head: bool = False
    """Whether they are a head referee, who decides appeals."""


class Stats(Written, frozen=True):
    """A machine's own skill, in opposed combat. Each number is averaged with one of its pilot's."""

    shooting: Count
    """With `gunnery`, the base of a ranged attack."""
    melee: Count
    """With `piloting`, the base of a melee attack."""
    evasion: Count
    """With the pilot's `evasion`, the base of an evasion."""


class Pilot(Written, frozen=True):
    """A pilot's skill, in opposed combat. Each number is averaged with one of the machine's."""

    gunnery: Count
    """With `shooting`, the base of a ranged attack."""
    piloting: Count
    """With `melee`, the base of a melee attack."""
    evasion: Count
    """With the machine's `evasion`, the base of an evasion."""


class PartSheet(Written, frozen=True):
    armor: Count
    """The points of damage that it can take before a wreck check."""
    protection: Count
    """Points taken off the damage of each hit on it."""
    core: Count
    """Its core durability, which a wreck check is rolled against, less the damage."""


class Design(Written, frozen=True, kw_only=True):
    """What a model and a unit can both say."""

    id: Id
    """What the record and the API call it."""
    name: Name | None = None
    """What people call it, in one language or both."""
    scale: Positive | None = None
    """Its class of height, in centimetres: 60, 27, 14 or 10. By default, 27."""
    move: Steps | None = None
    """Its steps in a movement phase. By default, the house's `unit_move`."""
    hp: Positive | None = None
    """Rating combat: its HP. By default, the house's `unit_hp`."""
    sp: Count | None = None
    """Its points to spend on abilities. By default, the house's `unit_sp`."""
    reduction: Count | None = None
    """Points taken off the damage of each hit on it. By default, none."""
    attacks: Annotated[int, Meta(ge=1, le=9)] | None = None
    """Opposed combat: its attacks in one action, each with another weapon. By default, 1."""
    stats: Stats | None = None
    """Needed in opposed combat: the machine's skill."""
    pilot: Pilot | None = None
    """Needed in opposed combat: its pilot's skill."""
    body: Id | None = None
    """Opposed combat: the catalogue id of its body. By default, it has the stock body."""
    parts: dict[PartId, PartSheet] | None = None
    """Opposed combat: the numbers of `torso`, which is needed, and of other parts, by their ids."""
    carried_on: dict[Id, PartId] = {}
    """Opposed combat: for a weapon's id, the part that carries it in place of its own `part`."""
    weapons: Annotated[tuple[Id | Weapon, ...], Meta(max_length=12)] = ()
    """Each is a catalogue id, or is written out."""
    abilities: Annotated[tuple[Id | Ability, ...], Meta(max_length=16)] = ()
    """Each is a catalogue id, or is written out."""


class UnitSheet(Design, frozen=True, kw_only=True):
    """A roster's entry. Its numbers replace its model's, and its weapons and abilities add to them."""

    player: Id
    """The id of its player."""
    model: Id | None = None
    """The catalogue id of its model."""
    at: Point | None = None
    """Where it starts: `[x, y]` in millimetres, or axial on hexes. By default, at its own end."""
    facing: Facing | None = None
    """Degrees counter-clockwise from +x. By default, as its carrier, or towards the enemy's end."""
    level: Level | None = None
    """The level that it starts at. By default, that of its place, or its own deck."""
    standing_order: StandingOrder = StandingOrder.ASK
    """Whether it reacts `always` or `never`, or waits to `ask` its player."""
    summon: bool = False
    """Whether it is a summon, which doesn't count towards its player's limit on units."""
    scale_approved: bool = False
    """Whether its `scale` may be outside the four classes."""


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
    """Weapons that units and models can name by id."""
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MOST_ENTRIES)] = ()
    """Abilities that units and models can name by id."""
    models: Annotated[tuple[Design, ...], Meta(max_length=MOST_ENTRIES)] = ()
    """Models that units can name by id."""
    bodies: Annotated[tuple[Body, ...], Meta(max_length=MOST_ENTRIES)] = ()
    """Bodies that units and models can name by id."""
