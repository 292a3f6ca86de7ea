"""Terrain on hexes: its kinds, and the text map that says where each lies."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from domain.model.setup.gear import Trait
from domain.model.vocabulary import Id, Name, Point, Written

OPEN: Final = "."
"""The symbol of open ground."""

Row = Annotated[str, Meta(min_length=1, max_length=250, pattern=r"^[^\x00-\x08\x0a-\x1f\x7f]*$(?!\n)")]
Symbol = Annotated[str, Meta(min_length=1, max_length=1, pattern=r"^[^\s\x00-\x1f\x7f]$")]
Colour = Literal["brown", "green", "blue", "grey", "yellow", "red", "white"]


class TerrainKind(Written, frozen=True, kw_only=True):
    id: Id
    """What the record calls it. A stock id replaces that kind."""
    symbol: Symbol
    """The one character that stands for it in the map."""
    name: Name | None = None
    """What people call it, in one language or both."""
    colour: Colour = "brown"
    """The colour that it is drawn in."""
    cost: Annotated[int, Meta(ge=1, le=9)] = 1
    """The steps that entering it takes."""
    easy_for: Annotated[tuple[Trait, ...], Meta(max_length=len(Trait))] = ()
    """The traits with which entering it takes one step."""
    cover: Annotated[int, Meta(ge=-9, le=0)] = 0
    """The modifier to an attack on a unit in it."""
    blocks_fire: bool = False
    """Whether only indirect fire crosses it."""
    impassable: bool = False
    """Whether only a flyer crosses it, and nobody stops in it."""


class Terrain(Written, frozen=True):
    """A record's map has no spaces, and the record lists all of its kinds."""

    map: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=81)]
    """A hexagon round `[0, 0]`, top row first, with a symbol for each hex and `.` for open ground."""
    kinds: Annotated[tuple[TerrainKind, ...], Meta(max_length=30)] = ()
    """Kinds to add to the stock ones, whose symbols are `F`, `R`, `H` and `W`."""

    @property
    def radius(self) -> int:
        return len(self.map) // 2

    def at(self, point: Point) -> TerrainKind | None:
        """None is open ground, as is all that lies beyond the map."""
        (q, r), radius = point, self.radius
        row = self.map[radius - r] if 0 <= radius - r < len(self.map) else ""
        column = q + radius + min(r, 0)
        symbol = row[column] if 0 <= column < len(row) else OPEN
        return None if symbol == OPEN else next((kind for kind in self.kinds if kind.symbol == symbol), None)
