"""Hexes, in axial coordinates."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import product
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


def hexes_between(a: Point, b: Point) -> Iterator[list[Point]]:
    """At each whole hex of distance short of `b`, the hex that the line is in, or the two that it divides."""
    length, (q, r) = hex_distance(a, b), offset(a, b)
    for step in range(1, length):
        # Scaled by the length, so that it stays whole.
        x, y = a[0] * length + q * step, a[1] * length + r * step
        gaps = {
            near: hex_dot(gap := (near[0] * length - x, near[1] * length - y), gap)
            for near in product((x // length, x // length + 1), (y // length, y // length + 1))
        }
        yield [near for near, gap in gaps.items() if gap == min(gaps.values())]


def cheapest_paths(
    start: Point, cost_of: Callable[[Point], int | None], most: int
) -> Iterator[tuple[Point, int, tuple[Point, ...]]]:
    """Each hex that `most` pays for, with its cost and path, cheapest first. A cost of None bars a hex."""
    seen = {start}
    queue: list[tuple[int, int, int, tuple[Point, ...]]] = [(0, 0, 0, ())]
    while queue:
        spent, steps, _, path = heappop(queue)
        here = path[-1] if path else start
        yield here, spent, path
        # A hex costs the same from every side, so the first way to it is the best.
        for at in (neighbour(here, facing) for facing in NEIGHBOURS):
            if at not in seen:
                seen.add(at)
                if (cost := cost_of(at)) is not None and spent + cost <= most:
                    heappush(queue, (spent + cost, steps + 1, len(seen), (*path, at)))
