"""Hexes, in axial coordinates."""

from typing import Final

from domain.geometry.plane import dot, offset
from domain.model.vocabulary import Point

NEIGHBOURS: Final[dict[int, Point]] = {
    0: (1, 0),
    60: (0, 1),
    120: (-1, 1),
    180: (-1, 0),
    240: (0, -1),
    300: (1, -1),
}
FACINGS: Final = {step: facing for facing, step in NEIGHBOURS.items()}


def hex_distance(a: Point, b: Point) -> int:
    q, r = offset(a, b)
    return max(abs(q), abs(r), abs(q + r))


def hexes_within(radius: int) -> list[Point]:
    across = range(-radius, radius + 1)
    return [(q, r) for q in across for r in across if abs(q + r) <= radius]


def neighbour(at: Point, facing: int) -> Point:
    q, r = NEIGHBOURS[facing % 360]
    return at[0] + q, at[1] + r


def hex_direction(degrees: int) -> Point:
    """Any multiple of 30 degrees: those between two facings point between their two hexes."""
    return neighbour(NEIGHBOURS[degrees // 60 * 60 % 360], -(-degrees // 60) * 60)


def hex_dot(a: Point, b: Point) -> int:
    """Twice the dot product, which in axial coordinates has cross terms."""
    return 2 * dot(a, b) + a[0] * b[1] + a[1] * b[0]
