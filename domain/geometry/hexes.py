"""Hexes, in axial coordinates."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, product
from typing import Final

from domain.geometry.plane import cross, dot, offset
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


def facing_along(vector: Point) -> int:
    """Of two that are as near, the lower."""
    return max(NEIGHBOURS, key=lambda facing: hex_dot(NEIGHBOURS[facing], vector))


def nearest_hex(start: Point, hexes: Iterable[Point]) -> Point:
    """By hexes, then as the crow flies, and then the lowest x and y."""
    return min(hexes, key=lambda at: (hex_distance(start, at), hex_dot(gap := offset(start, at), gap), at))


def rotated(vector: Point, degrees: int) -> Point:
    """By a multiple of 60 degrees."""
    q, r = vector
    for _ in range(degrees // 60 % 6):
        q, r = -r, q + r
    return q, r


def round_the_ring(vector: Point, steps: int) -> Point:
    """So many hexes counter-clockwise, keeping its distance from `[0,0]`."""
    radius = hex_distance((0, 0), vector)
    for _ in range(abs(steps)):
        beside = [neighbour(vector, facing) for facing in NEIGHBOURS]
        vector = next(
            at for at in beside if hex_distance((0, 0), at) == radius and cross(vector, at) * steps > 0
        )
    return vector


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
    start: Point, cost_of: Callable[[Point, Point], int | None], most: int
) -> Iterator[tuple[Point, int, tuple[Point, ...]]]:
    """Each hex that `most` pays for, with its cost and path, cheapest first. A cost of None bars a step."""
    best, order = {start: 0}, count()
    queue: list[tuple[int, int, int, tuple[Point, ...]]] = [(0, 0, 0, ())]
    while queue:
        spent, steps, _, path = heappop(queue)
        here = path[-1] if path else start
        if spent > best[here]:
            continue
        yield here, spent, path
        for at in (neighbour(here, facing) for facing in NEIGHBOURS):
            dearest = best.get(at, most + 1)
            if spent < dearest and (cost := cost_of(here, at)) is not None and spent + cost < dearest:
                best[at] = spent + cost
                heappush(queue, (spent + cost, steps + 1, next(order), (*path, at)))
