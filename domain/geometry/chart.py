"""The table at one moment: its edges, the hulls, the points that are taken, and the water that is free."""

from bisect import bisect_left
from collections.abc import Iterable
from math import isqrt
from operator import itemgetter
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from domain.geometry.plane import along, squared_distance
from domain.geometry.rectangle import Rectangle
from domain.model.setup.house import House
from domain.model.setup.sheet import BoardSize
from domain.model.units import Unit
from domain.model.vocabulary import Level, Place, Point, Side


class Figure(Protocol):
    """A unit, whether in a game or still in a set-up."""

    @property
    def id(self) -> str: ...
    @property
    def at(self) -> Point | None: ...
    @property
    def level(self) -> Level: ...


def hull_at(at: Point, facing: int, house: House) -> Rectangle:
    """carrier.hull"""
    return Rectangle(at, facing, -house.hull_length // 2, house.hull_length // 2, house.hull_width // 2)


class Chart(Struct, frozen=True):
    size: BoardSize
    spacing: int
    hulls: dict[Side, Rectangle]
    figures: Iterable[Figure]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size.width and 0 <= point[1] <= self.size.height

    def deck_at(self, point: Point) -> Side | None:
        for side, hull in self.hulls.items():
            if hull.contains(point):
                return side
        return None

    def ground_at(self, point: Point, facing: int) -> Place:
        """The deck or the water's surface, whichever is at this point."""
        deck = self.deck_at(point)
        return Place(point, facing, Level.SURFACE if deck is None else Level.DECK, deck)

    def crowder(self, point: Point, level: Level, but: str) -> str | None:
        """table.grid: a unit, other than `but`, that is too near for another to stop at this point."""
        for figure in self.figures:
            at = figure.at if figure.level is level and figure.id != but else None
            if at is not None and squared_distance(at, point) < self.spacing**2:
                return figure.id
        return None

    def thrown(self, unit: Unit, start: Point, line: Point, reach: int) -> Place:
        """It comes down short if the table's edge, another unit or, from the water, a hull is in the way."""
        place = unit.place

        def is_walled_off(millimetres: int) -> bool:
            end = along(start, line, millimetres)
            hulls = self.hulls.values() if place.level.is_wet else ()
            return not self.holds(end) or any(hull.crossing(start, end) for hull in hulls)

        millimetres = bisect_left(range(reach + 1), True, key=is_walled_off) - 1
        while millimetres > 0:
            at = along(start, line, millimetres)
            down = self.ground_at(at, place.facing) if place.level is Level.DECK else replace(place, at=at)
            if not self.crowder(at, down.level, unit.id) and not is_walled_off(millimetres):
                return down
            millimetres -= 1
        return place

    def nearest_water(self, point: Point, level: Level, but: str) -> Point:
        """table.grid: the nearest free point outside every hull; ties go to the lowest x, then y."""
        x0, y0 = point
        reach = self.size.width + self.size.height + abs(x0) + abs(y0)
        best = (reach * reach, x0, y0)
        crowd = sorted(f.at for f in self.figures if f.at and f.level is level and f.id != but)
        hull = next((hull for hull in self.hulls.values() if hull.contains(point)), None)
        for dx in range(reach):
            if dx * dx > best[0]:
                break
            dy = isqrt(best[0] - dx * dx)
            for x in {x0 - dx, x0 + dx}:
                if hull and hull.contains((x, y0 - dy)) and hull.contains((x, y0 + dy)):
                    continue  # All of this column that is near enough to matter is deck.
                for y in self._free_in_column(x, y0, crowd):
                    best = min(best, (dx * dx + (y - y0) ** 2, x, y))
        return best[1], best[2]

    def _free_in_column(self, x: int, y0: int, crowd: list[Point]) -> list[int]:
        """The first free y at or below `y0`, and the first at or above it. `crowd` is sorted."""
        spacing, height = self.spacing, self.size.height
        if not 0 <= x <= self.size.width:
            return []
        taken = [hull.column(x, 0, height) for hull in self.hulls.values()]
        for other_x, y in crowd[bisect_left(crowd, (x - spacing + 1,)) : bisect_left(crowd, (x + spacing,))]:
            half_chord = isqrt(spacing * spacing - (x - other_x) ** 2 - 1)
            taken.append((y - half_chord, y + half_chord))
        below, above = min(y0, height), max(y0, 0)
        for low, high in sorted(taken):
            if low <= above <= high:
                above = high + 1
        for low, high in sorted(taken, key=itemgetter(1), reverse=True):
            if low <= below <= high:
                below = low - 1
        return [y for y in (below, above) if 0 <= y <= height]
