"""Integer geometry, so that an audit gives the same answer on every platform."""

from bisect import bisect_left
from math import isqrt
from typing import Final

from domain.geometry.sines import SCALE, SINES
from domain.model.vocabulary import Point

_HALF: Final = SCALE // 2
_QUADRANT: Final = [(SINES[90 - degrees], SINES[degrees]) for degrees in range(90)]
_DIRECTIONS: Final = [
    *_QUADRANT,
    *[(-y, x) for x, y in _QUADRANT],
    *[(-x, -y) for x, y in _QUADRANT],
    *[(y, -x) for x, y in _QUADRANT],
]


def rounded(dividend: int, divisor: int) -> int:
    """The nearest whole number, with halves away from zero."""
    if dividend >= 0:
        return (2 * dividend + divisor) // (2 * divisor)
    return -((divisor - 2 * dividend) // (2 * divisor))


def direction(degrees: int) -> Point:
    """The unit vector of a facing, times SCALE."""
    return _DIRECTIONS[degrees % 360]


def offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def cross(a: Point, b: Point) -> int:
    return a[0] * b[1] - a[1] * b[0]


def dot(a: Point, b: Point) -> int:
    return a[0] * b[0] + a[1] * b[1]


def squared_distance(a: Point, b: Point) -> int:
    x, y = a[0] - b[0], a[1] - b[1]
    return x * x + y * y


def length(a: Point, b: Point) -> int:
    return (isqrt(4 * squared_distance(a, b)) + 1) // 2


def turned(vector: Point, degrees: int) -> Point:
    cos, sin = _DIRECTIONS[degrees % 360]
    x, y = vector
    x, y = x * cos - y * sin, x * sin + y * cos
    # As `rounded` would, without two calls on the path that every test of a hull takes.
    return (x + _HALF - (x < 0)) // SCALE, (y + _HALF - (y < 0)) // SCALE


def shifted(origin: Point, vector: Point, degrees: int) -> Point:
    """The point that lies at `vector` as seen from `origin`, facing `degrees`."""
    x, y = turned(vector, degrees)
    return origin[0] + x, origin[1] + y


def between(start: Point, end: Point, part: int, whole: int) -> Point:
    """The point `part` of the way along a line that is cut into `whole` pieces."""
    if whole == 0:
        return start
    return (
        rounded(start[0] * (whole - part) + end[0] * part, whole),
        rounded(start[1] * (whole - part) + end[1] * part, whole),
    )


def along(origin: Point, vector: Point, millimetres: int) -> Point:
    """The point so far from `origin` in the direction of a vector, however short that is."""
    whole = isqrt(dot(vector, vector) * SCALE * SCALE)
    return between(origin, (origin[0] + vector[0], origin[1] + vector[1]), millimetres * SCALE, whole)


def bearing(start: Point, end: Point) -> int:
    """The whole degree nearest to the direction from one point to another."""
    x, y = offset(start, end)
    quarter_turns = 0
    while (x, y) != (0, 0) and not (x > 0 and y >= 0):
        x, y, quarter_turns = y, -x, quarter_turns + 1
    above = bisect_left(range(90), True, key=lambda degrees: cross(direction(degrees), (x, y)) <= 0)
    nearest = min(above - 1, above, key=lambda degrees: abs(cross(direction(degrees), (x, y))))
    return (nearest + 90 * quarter_turns) % 360 if (x, y) != (0, 0) else 0


def in_sector(vector: Point, right_edge: Point, left_edge: Point, width: int) -> bool:
    """Whether a vector lies in a sector that is `width` degrees wide, edges included."""
    past_right, short_of_left = cross(right_edge, vector) >= 0, cross(vector, left_edge) >= 0
    return past_right and short_of_left if width <= 180 else width == 360 or past_right or short_of_left


def closest_on_line(start: Point, end: Point, point: Point) -> Point:
    """The point between `start` and `end` that is nearest to `point`."""
    whole = squared_distance(start, end)
    return between(start, end, min(max(dot(offset(start, point), offset(start, end)), 0), whole), whole)


def passes_within(start: Point, end: Point, point: Point, radius: int) -> bool:
    return squared_distance(closest_on_line(start, end, point), point) <= radius * radius
