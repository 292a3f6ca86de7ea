"""A rectangle at any facing: a hull, a catapult's rail, or the water that a hull sweeps."""

from msgspec import Struct

from domain.geometry.plane import between, direction, dot, length, shifted, squared_distance, turned
from domain.geometry.sines import SCALE
from domain.model.vocabulary import Point


class Rectangle(Struct, frozen=True, gc=False):
    """Seen from `origin` at `facing`, it runs from `back` to `front`, and `half_width` to either side."""

    origin: Point
    facing: int
    back: int
    front: int
    half_width: int

    def local(self, point: Point) -> Point:
        return turned((point[0] - self.origin[0], point[1] - self.origin[1]), -self.facing)

    def world(self, point: Point) -> Point:
        return shifted(self.origin, point, self.facing)

    @property
    def bow(self) -> Point:
        return self.world((self.front, 0))

    @property
    def stern(self) -> Point:
        return self.world((self.back, 0))

    @property
    def corners(self) -> list[Point]:
        return [
            self.world((x, y)) for x in (self.back, self.front) for y in (-self.half_width, self.half_width)
        ]

    def contains(self, point: Point) -> bool:
        x, y = self.local(point)
        return self.back <= x <= self.front and abs(y) <= self.half_width

    def column(self, x: int, low: int, high: int) -> tuple[int, int]:
        """The part from `low` to `high` of the column at `x` that it `contains`. With none, low > high."""
        (cos, sin), across, y0 = direction(-self.facing), x - self.origin[0], self.origin[1]
        rounding = SCALE // 2 - 1
        # Each limit reads: inside + slope * (y - y0) >= 0, before `local` has rounded anything.
        for inside, slope in (
            (rounding - self.back * SCALE + across * cos, -sin),
            (rounding + self.front * SCALE - across * cos, sin),
            (rounding + self.half_width * SCALE + across * sin, cos),
            (rounding + self.half_width * SCALE - across * sin, -cos),
        ):
            if slope > 0:
                low = max(low, y0 - inside // slope)
            elif slope < 0:
                high = min(high, y0 + inside // -slope)
            elif inside < 0:
                return low, low - 1
        return low, high

    def nearest(self, point: Point) -> Point:
        local = self.local(point)
        clamped = self._clamped(local, 0)
        return point if clamped == local else self.world(clamped)

    def is_within(self, point: Point, reach: int) -> bool:
        return squared_distance(point, self.nearest(point)) <= reach * reach

    def seat(self, local: Point) -> Point:
        """The world point for a local one, nudged in from the edge where rounding would put it outside."""
        point = self.world(self._clamped(local, 0))
        return point if self.contains(point) else self.world(self._clamped(local, 2))

    def _clamped(self, local: Point, margin: int) -> Point:
        x, y = local
        half_width = self.half_width - margin
        return min(max(x, self.back + margin), self.front - margin), min(max(y, -half_width), half_width)

    def meets(self, other: "Rectangle") -> bool:
        """Two rectangles meet unless one of their four axes separates them."""
        ours, theirs = self.corners, other.corners
        for degrees in (self.facing, self.facing + 90, other.facing, other.facing + 90):
            axis = direction(degrees)
            a, b = [dot(axis, corner) for corner in ours], [dot(axis, corner) for corner in theirs]
            if max(a) < min(b) or max(b) < min(a):
                return False
        return True

    def crossing(self, start: Point, end: Point) -> tuple[int, int] | None:
        """How many millimetres along a line its first and last points inside lie, if it has any."""
        whole = length(start, end)
        (x0, y0), (x1, y1) = self.local(start), self.local(end)
        first, last = 0, whole
        # Each limit reads: inside + slope * millimetres / whole >= 0.
        for inside, slope in (
            (x0 - self.back, x1 - x0),
            (self.front - x0, x0 - x1),
            (y0 + self.half_width, y1 - y0),
            (self.half_width - y0, y0 - y1),
        ):
            if slope > 0:
                first = max(first, -(inside * whole // slope))
            elif slope < 0:
                last = min(last, inside * whole // -slope)
            elif inside < 0:
                return None
        # Rounding can leave either end just outside.
        while first <= last and not self.contains(between(start, end, first, whole)):
            first += 1
        while first <= last and not self.contains(between(start, end, last, whole)):
            last -= 1
        return (first, last) if first <= last else None
