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

    # To the target, or of a move. `distance` is in millimetres, or in hexes where the scenario has them.
    distance: Length | None = None
    band: Band | None = None
    in_arc: bool = True
    hull_between: bool = False
    rear: bool | Ids = False
    target_behind: bool = False
    caught: Ids = ()
    near_hull: Ids = ()
    # Of the unit that declares
    steps: Steps | None = None
    level: Level | None = None
    on_deck: Side | None = None
    in_melee: bool | None = None
    engages: Ids = ()
    minefields: Annotated[int, Meta(ge=0, le=9)] = 0
    # Of its target
    target_steps: Steps | None = None
    target_level: Level | None = None
    target_on_deck: Side | None = None
    target_in_melee: bool | None = None
    # Of the flight deck, as a movement phase ends
    on_catapult: Id | None = None
    rail_clear: bool = True
