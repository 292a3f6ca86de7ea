"""Polygons to draw and to tap: what can be reached along straight lines from one point."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Final

from domain.advice.shapes import Polygon
from domain.geometry.plane import between, length, shifted, squared_distance
from domain.geometry.rectangle import Rectangle
from domain.model.vocabulary import Point

Stop = Callable[[Point], Point | None]
"""Where going straight to a point ends, or None if that is too far. Nothing beyond it may be nearer."""

PRECISION: Final = 10
_WIDEST_GAP: Final = 12
_NARROWEST_GAP: Final = 3
_JUMP: Final = 60


def traced(origin: Point, longest: int, stop: Stop) -> Polygon:
    """Rays go out every few degrees, and closer together where two neighbours differ sharply."""
    ends: dict[int, Point] = {}
    reach = longest
    for degrees in range(0, 360, _WIDEST_GAP):
        reach, ends[degrees] = _ray(origin, degrees, longest, reach, stop)
    gaps = list(pairwise([*ends, 360]))
    while gaps:
        left, right = gaps.pop()
        near, far = sorted(length(origin, ends[degrees % 360]) for degrees in (left, right))
        if right - left > _NARROWEST_GAP and far - near > _JUMP:
            middle = (left + right) // 2
            _, ends[middle] = _ray(origin, middle, longest, far, stop)
            gaps += [(left, middle), (middle, right)]
    return _without_repeats([ends[degrees] for degrees in sorted(ends)])


def _ray(origin: Point, degrees: int, longest: int, guess: int, stop: Stop) -> tuple[int, Point]:
    """Bisect for a ray's length, after a guess that is mostly right: the length of its neighbour."""
    good, bad, end = 0, longest + 1, origin
    guesses = [guess - PRECISION, guess + PRECISION, guess]
    while bad - good > PRECISION:
        along = guesses.pop() if guesses else (good + bad) // 2
        if good < along < bad:
            reached = stop(shifted(origin, (along, 0), degrees))
            good, bad, end = (good, along, end) if reached is None else (along, bad, reached)
    return good, end


def _without_repeats(points: list[Point]) -> Polygon:
    return tuple(point for point, after in _edges(points) if point != after) or tuple(points[:1])


def _edges(points: list[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*points, *points[:1]])


def outline_of(rectangle: Rectangle) -> Polygon:
    back_right, back_left, front_right, front_left = rectangle.corners
    return back_right, front_right, front_left, back_left


def disc(centre: Point, radius: int) -> Polygon:
    """Twelve sides that enclose the circle."""
    return tuple(shifted(centre, (radius + radius // 28 + 2, 0), degrees) for degrees in range(0, 360, 30))


def clipped(polygon: Polygon, rectangle: Rectangle) -> Polygon:
    """The part of a polygon that is inside a rectangle, cut off along one side at a time."""
    points = [rectangle.local(point) for point in polygon]
    half_width = rectangle.half_width
    sides = ((0, 1, rectangle.front), (0, -1, -rectangle.back), (1, 1, half_width), (1, -1, half_width))
    for axis, sign, limit in sides:
        kept = []
        for start, end in _edges(points):
            room, room_after = limit - sign * start[axis], limit - sign * end[axis]
            if room >= 0:
                kept.append(start)
            if (room < 0) != (room_after < 0):
                kept.append(between(start, end, abs(room), abs(room) + abs(room_after)))
        points = kept
    return _without_repeats([rectangle.seat(point) for point in points])


def points_in(outlines: tuple[Polygon, ...], origin: Point) -> list[Point]:
    """Some points to try, nearest first: each corner, and the points halfway from it to the middle."""
    points = set()
    for polygon in outlines:
        middle = (sum(x for x, _ in polygon) // len(polygon), sum(y for _, y in polygon) // len(polygon))
        points |= {middle, *polygon, *(between(middle, corner, 1, 2) for corner in polygon)}
    return sorted(points, key=lambda point: (squared_distance(origin, point), point))
