"""The hex board at one moment: its edge, its terrain, the hulls, and the hexes that are taken."""

from collections.abc import Iterable

from msgspec import Struct

from domain.geometry.chart import Figure
from domain.geometry.hex_hull import HexHull
from domain.geometry.hexes import hex_distance, hexes_within
from domain.model.setup.sheet import Setup
from domain.model.vocabulary import Level, Place, Point, Side


class HexChart(Struct, frozen=True):
    setup: Setup
    hulls: dict[Side, HexHull]
    figures: Iterable[Figure]

    def holds(self, at: Point) -> bool:
        return hex_distance((0, 0), at) <= self.setup.size.radius

    def deck_at(self, at: Point) -> Side | None:
        return next((side for side, hull in self.hulls.items() if hull.contains(at)), None)

    def ground_at(self, at: Point, facing: int) -> Place:
        """The deck or the surface, whichever is in this hex."""
        deck = self.deck_at(at)
        return Place(at, facing, Level.SURFACE if deck is None else Level.DECK, deck)

    def is_island(self, at: Point) -> bool:
        """terrain.islands"""
        return self.setup.at_sea and self.setup.terrain_at(at) is not None

    def crowder(self, at: Point, level: Level, but: str) -> str | None:
        """hex.grid, hex.sea: the unit, other than `but`, that has this hex at this level."""
        return next((f.id for f in self.figures if f.at == at and f.level is level and f.id != but), None)

    def has_room(self, at: Point, level: Level, but: str) -> bool:
        """Whether a unit can stop in this hex, at this level."""
        if not self.holds(at) or self.setup.is_impassable(at) or self.crowder(at, level, but):
            return False
        if level is Level.UNDERWATER and self.is_island(at):
            return False
        return level is Level.AIR or (level is Level.DECK) == (self.deck_at(at) is not None)

    def nearest_water(self, at: Point, level: Level, but: str) -> Point:
        """hex.sea: ties go to the lowest x, then y. With no water free, or no sea, dry land will do."""
        hexes = sorted(hexes_within(self.setup.size.radius), key=lambda other: hex_distance(at, other))
        free = (other for other in hexes if self.has_room(other, level, but))
        nearest = next(free, at)
        if self.is_island(nearest):
            return next((other for other in free if not self.is_island(other)), nearest)
        return nearest
