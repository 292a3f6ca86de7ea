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
    """`cost` is the steps that entering it takes, and `cover` a modifier to attacks on a unit in it."""

    id: Id
    symbol: Symbol
    name: Name | None = None
    colour: Colour = "brown"
    cost: Annotated[int, Meta(ge=1, le=9)] = 1
    easy_for: Annotated[tuple[Trait, ...], Meta(max_length=len(Trait))] = ()
    cover: Annotated[int, Meta(ge=-9, le=0)] = 0
    blocks_fire: bool = False
    impassable: bool = False


class Terrain(Written, frozen=True):
    """The `map` is a hexagon round `[0,0]`, top row first. A record's has no spaces, and all its `kinds`."""

    map: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=81)]
    kinds: Annotated[tuple[TerrainKind, ...], Meta(max_length=30)] = ()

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
