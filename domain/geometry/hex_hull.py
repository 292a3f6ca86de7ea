"""A carrier's hull on hexes: those whose centres its rectangle covers (hex.hull)."""

from functools import lru_cache
from typing import Final

from msgspec import Struct

from domain.geometry.hexes import hex_distance, hexes_within, nearest_hex, rotated, round_the_ring
from domain.geometry.plane import offset, squared_distance
from domain.model.setup.house import House
from domain.model.vocabulary import STEP, Point

_ROW: Final = 130
"""From one row of hexes to the next, to the nearest millimetre."""


class HexHull(Struct, frozen=True):
    """`plan` is its hexes as seen from `origin`, with the bow towards `[1,0]`."""

    origin: Point
    facing: int
    plan: frozenset[Point]

    def local(self, at: Point) -> Point:
        return rotated(offset(self.origin, at), -self.facing)

    def world(self, local: Point) -> Point:
        q, r = rotated(local, self.facing)
        return self.origin[0] + q, self.origin[1] + r

    def seat(self, local: Point) -> Point:
        """Nothing is rounded on hexes, so a passenger needs no nudge to stay aboard."""
        return self.world(local)

    @property
    def hexes(self) -> frozenset[Point]:
        return _hexes(self)

    @property
    def half_length(self) -> int:
        return max(q for q, r in self.plan if r == 0)

    @property
    def bow(self) -> Point:
        return self.world((self.half_length, 0))

    @property
    def stern(self) -> Point:
        return self.world((-self.half_length, 0))

    def contains(self, at: Point) -> bool:
        return at in self.hexes

    def nearest(self, at: Point) -> Point:
        return _nearest(self, at)

    def is_within(self, at: Point, reach: int) -> bool:
        return hex_distance(at, self.nearest(at)) * STEP <= reach

    def catapult(self, house: House) -> list[Point]:
        """The catapult spot, and then its rail."""
        q, r = _catapult_hex(self.plan, house.catapult_spot)
        return [self.world(local) for local in sorted(self.plan) if local[0] >= q and local[1] == r]

    def swept_by_turning(self, turn: int) -> set[Point]:
        """In 60° to port (1) or to starboard (-1), each of its hexes goes a sixth of the way round a ring."""
        return {self.world(local) for local in _swept(self.plan, turn)}


def hex_hull_at(at: Point, facing: int, house: House) -> HexHull:
    return HexHull(at, facing, _plan(house.hull_length, house.hull_width))


def centred_catapult_spot(house: House) -> Point:
    """In millimetres, the middle of the hex that serves as the catapult spot."""
    return _millimetres(_catapult_hex(_plan(house.hull_length, house.hull_width), house.catapult_spot))


def _millimetres(local: Point) -> Point:
    return STEP * (2 * local[0] + local[1]) // 2, _ROW * local[1]


def _catapult_hex(plan: frozenset[Point], spot: Point) -> Point:
    return min(plan, key=lambda local: (squared_distance(_millimetres(local), spot), local))


@lru_cache(maxsize=64)
def _plan(length: int, width: int) -> frozenset[Point]:
    centres = {local: _millimetres(local) for local in hexes_within((length + width) // STEP)}
    return frozenset(at for at, (x, y) in centres.items() if 2 * abs(x) <= length and 2 * abs(y) <= width)


@lru_cache(maxsize=256)
def _hexes(hull: HexHull) -> frozenset[Point]:
    return frozenset(map(hull.world, hull.plan))


@lru_cache(maxsize=1024)
def _nearest(hull: HexHull, at: Point) -> Point:
    return nearest_hex(at, hull.hexes)


@lru_cache(maxsize=64)
def _swept(plan: frozenset[Point], turn: int) -> frozenset[Point]:
    return frozenset(
        round_the_ring(local, turn * steps)
        for local in plan
        for steps in range(hex_distance((0, 0), local) + 1)
    )
