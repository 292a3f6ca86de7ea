"""What the tape measure said: the geometry that a declaration states on the tape board."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from domain.model.setup.gear import Steps
from domain.model.vocabulary import Id, Length, Level, Side, Written

Ids = Annotated[tuple[Id, ...], Meta(max_length=82)]


class Band(StrEnum):
    """In rating combat, `short` is effective range, and the others are beyond it."""

    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()


class Facts(Written, frozen=True, kw_only=True):
    """Each default is the plain case: close by, in arc, from the front, and nothing in the way."""

    distance: Length | None = None
    """To the target, or of a move: in millimetres, or in hexes where the scenario has them."""
    band: Band | None = None
    """The range to the target, in place of a `distance`."""
    in_arc: bool = True
    """Whether the target is in the weapon's arc."""
    hull_between: bool = False
    """Whether a hull blocks direct fire."""
    rear: bool | Ids = False
    """Whether the target is attacked from its rear. For several, the ids of those that are."""
    target_behind: bool = False
    """Whether the target is in the attacker's rear."""
    caught: Ids = ()
    """The ids of those in an area or on a piercing shot's line, besides the named targets."""
    near_hull: Ids = ()
    """The ids of the defenders that are near enough to their hull to substitute."""
    # Of the unit that declares
    steps: Steps | None = None
    """How many steps the unit moved."""
    level: Level | None = None
    """The unit's level."""
    on_deck: Side | None = None
    """The side whose deck the unit is on."""
    in_melee: bool | None = None
    """Whether the unit is in melee or, for a move, is leaving one."""
    engages: Ids = ()
    """The ids of the enemies that the unit is in melee with, or that its move ends beside."""
    minefields: Annotated[int, Meta(ge=0, le=9)] = 0
    """How many minefields a move or a sail goes through."""
    # Of its target
    target_steps: Steps | None = None
    """How many steps the target moved."""
    target_level: Level | None = None
    """The target's level."""
    target_on_deck: Side | None = None
    """The side whose deck the target is on."""
    target_in_melee: bool | None = None
    """Whether the target is in a melee."""
    # Of the flight deck, as a movement phase ends
    on_catapult: Id | None = None
    """The id of the flyer to launch, on the declaration that ends its movement phase."""
    rail_clear: bool = True
    """Whether nobody stands on the catapult's rail."""
