"""Measuring a carrier's move: the water that it sweeps, and where it ends."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.geometry.chart import Chart
from domain.geometry.plane import length
from domain.geometry.rectangle import Rectangle
from domain.model.causes import Cause
from domain.model.declarations import Leg
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.vocabulary import Side
from domain.rules.board.questions import position
from domain.rules.play import Play


def table_voyage(play: Play, chart: Chart, side: Side, legs: tuple[Leg, ...]) -> tuple[Rectangle, int]:
    """carrier.sail, carrier.mines: the hull where it stops, and how many minefields it touches."""
    hull, mined = chart.hulls[side], set[int]()
    for leg in legs:
        for swept in _swept(hull, leg):
            require_sea_room(chart, side, swept)
            mined.update(
                number
                for number, field in enumerate(play.game.minefields)
                if swept.is_within(position(field.at), play.house.minefield_radius)
            )
        hull = replace(
            hull, origin=hull.world((_advance(leg), 0)), facing=(hull.facing + (leg.pivot or 0)) % 360
        )
    return hull, len(mined)


def _advance(leg: Leg) -> int:
    return (leg.ahead or 0) - (leg.astern or 0)


def _swept(hull: Rectangle, leg: Leg) -> Iterator[Rectangle]:
    """A straight leg sweeps one long rectangle. A pivot is followed degree by degree."""
    if advance := _advance(leg):
        yield replace(hull, back=hull.back + min(advance, 0), front=hull.front + max(advance, 0))
    elif leg.pivot:
        turn = 1 if leg.pivot > 0 else -1
        for degrees in range(0, leg.pivot + turn, turn):
            yield replace(hull, facing=(hull.facing + degrees) % 360)


def require_sea_room(chart: Chart, side: Side, swept: Rectangle) -> None:
    other = chart.hulls[side.enemy]
    # Most water is open, and the circle round a rectangle shows that quickly.
    radius, (x, y) = _radius(swept), swept.origin
    clear_of_edges = chart.holds((x - radius, y - radius)) and chart.holds((x + radius, y + radius))
    if not clear_of_edges and not all(chart.holds(corner) for corner in swept.corners):
        raise Refusal(Rule.CARRIER_SAIL, Cause.HULL_OFF_THE_TABLE, side=side)
    if length(swept.origin, other.origin) <= radius + _radius(other) and swept.meets(other):
        raise Refusal(Rule.CARRIER_SAIL, Cause.HULLS_MEET, side=side)


def _radius(rectangle: Rectangle) -> int:
    return length((0, 0), (max(-rectangle.back, rectangle.front), rectangle.half_width)) + 2
