"""Measuring a carrier's move across hexes (hex.sail): those that it sweeps, and where it ends."""

from collections.abc import Iterator, Set

from msgspec.structs import replace

from domain.geometry.hex_chart import HexChart
from domain.geometry.hex_hull import HexHull
from domain.geometry.hexes import hex_distance
from domain.model.causes import Cause
from domain.model.declarations import Leg
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.vocabulary import STEP, Point, Side
from domain.rules.board.questions import position
from domain.rules.play import Play


def hex_voyage(play: Play, chart: HexChart, side: Side, legs: tuple[Leg, ...]) -> tuple[HexHull, int]:
    """The hull where it stops, and how many minefields it touches."""
    hull, touched = chart.hulls[side], set[Point]()
    for leg in legs:
        for after, swept in _stages(hull, leg):
            require_open_water(chart, side, swept - touched)
            hull, touched = after, touched | swept
    radius, fields = play.house.minefield_radius, [position(field.at) for field in play.game.minefields]
    return hull, sum(any(hex_distance(at, field) * STEP <= radius for at in touched) for field in fields)


def _stages(hull: HexHull, leg: Leg) -> Iterator[tuple[HexHull, Set[Point]]]:
    """A hex or 60° at a time: the hull after it, and what it sweeps on the way."""
    advance, pivot = (leg.ahead or 0) - (leg.astern or 0), leg.pivot or 0
    for _ in range(abs(advance)):
        before, hull = hull, replace(hull, origin=hull.world((1 if advance > 0 else -1, 0)))
        yield hull, before.hexes | hull.hexes
    for _ in range(abs(pivot) // 60):
        turn = 1 if pivot > 0 else -1
        before, hull = hull, replace(hull, facing=(hull.facing + 60 * turn) % 360)
        yield hull, before.swept_by_turning(turn)


def require_open_water(chart: HexChart, side: Side, hexes: Set[Point]) -> None:
    if not all(map(chart.holds, hexes)):
        raise Refusal(Rule.CARRIER_SAIL, Cause.HULL_OFF_THE_TABLE, side=side)
    if not hexes.isdisjoint(chart.hulls[side.enemy].hexes):
        raise Refusal(Rule.CARRIER_SAIL, Cause.HULLS_MEET, side=side)
    for x, y in sorted(hexes):
        if (kind := chart.setup.terrain_at((x, y))) is not None:
            raise Refusal(Rule.TERRAIN_ISLANDS, Cause.HULL_AGROUND, side=side, terrain=kind.id, x=x, y=y)
