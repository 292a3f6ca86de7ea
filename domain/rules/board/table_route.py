"""Measuring a unit's move across the table: what it costs, where melee cuts it short, and where it ends."""

from bisect import bisect_left
from itertools import pairwise, takewhile

from msgspec import Struct

from domain.geometry.chart import Chart
from domain.geometry.plane import bearing, between, closest_on_line, length, passes_within, squared_distance
from domain.model.causes import Cause
from domain.model.declarations import Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.levels import Course, cost_of_levels, cost_per_millimetre, course_of
from domain.rules.board.map import destination
from domain.rules.board.questions import Route, position
from domain.rules.play import Play


class Stretch(Struct, frozen=True, gc=False):
    """The part of one leg that lies at one level. `leg` counts from 0."""

    leg: int
    start: Point
    end: Point
    level: Level
    length: int

    def point(self, along: int) -> Point:
        return between(self.start, self.end, along, self.length)


class Zones(Struct, frozen=True, gc=False):
    """melee.zone: the enemy's zones of control."""

    enemies: list[Unit]
    radius: int

    def covers(self, enemy: Point, at: Point) -> bool:
        return squared_distance(enemy, at) <= self.radius**2

    def foes(self, at: Point, level: Level) -> list[Unit]:
        """Those whom a unit there would be in melee with."""
        return [e for e in self.enemies if e.level is level and self.covers(position(e), at)]


def table_route(play: Play, chart: Chart, unit: Unit, move: Move) -> Route:
    for point in move.path:
        if not chart.holds(point):
            raise Refusal(Rule.TABLE_GRID, Cause.OFF_THE_BOARD, x=point[0], y=point[1])
    course = course_of(play, unit, move, move.level)
    points = (position(unit), *(move.path or (position(unit),)))
    declared = [
        stretch
        for leg, (start, end) in enumerate(pairwise(points))
        for stretch in _stretches(play, chart, unit, course, leg, start, end)
    ]
    zones = Zones(play.game.standing(unit.side.enemy), play.house.melee_reach)
    travelled, is_cut = _until_melee(play, chart, zones, unit, declared)
    last = travelled[-1]
    path = (*move.path[: last.leg], last.end) if move.path else ()
    facing = _facing_after((points[0], *path), unit.facing) if move.facing is None else move.facing
    place = destination(chart, unit, course, points[-1], facing)
    if is_cut and (last.end, last.level) != (place.at, place.level):
        deck = chart.deck_at(last.end) if last.level is Level.DECK else None
        place = Place(last.end, facing, last.level, deck)
    # Rounding, as a carrier turns, can leave two passengers a millimetre too close. Each may still turn.
    stays = (place.at, place.level) == (unit.at, unit.level)
    if not stays and (other := chart.crowder(last.end, place.level, unit.id)) is not None:
        raise Refusal(Rule.TABLE_GRID, Cause.PLACE_TAKEN, unit=unit.id, other=other)
    return Route(
        cost=course.cost + _cost(play, unit, declared),
        to=place,
        steps=sum(stretch.length for stretch in travelled) // STEP,
        path=path,
        leaves_melee=_leaves_melee(zones, unit, travelled, place.level),
        engaged=is_cut or (place.level is not last.level and bool(zones.foes(last.end, place.level))),
        minefields=_minefields_crossed(play, travelled),
    )


def _stretches(
    play: Play, chart: Chart, unit: Unit, course: Course, leg: int, start: Point, end: Point
) -> list[Stretch]:
    """Cut a leg at the edges of the hulls. It may board a deck or leave one, but not run right across."""
    whole = length(start, end)
    if course.through is Level.AIR:
        return [Stretch(leg, start, end, Level.AIR, whole)]
    crossings = sorted(span for hull in chart.hulls.values() if (span := hull.crossing(start, end)))
    if any(course.through or (first > 0 and last < whole) for first, last in crossings):
        play.forbid(Rule.MOVE_PATH, Cause.THROUGH_A_HULL, unit=unit.id)
    if course.through is not None or not crossings:
        return [Stretch(leg, start, end, course.through or Level.SURFACE, whole)]

    def stretch(first: int, last: int, level: Level) -> Stretch:
        return Stretch(
            leg, between(start, end, first, whole), between(start, end, last, whole), level, last - first
        )

    stretches, reached = [], 0
    for first, last in crossings:
        if first > reached:
            stretches.append(stretch(reached, first, Level.SURFACE))
        stretches.append(stretch(first, last, Level.DECK))
        reached = last
    return stretches if reached == whole else [*stretches, stretch(reached, whole, Level.SURFACE)]


def _cost(play: Play, unit: Unit, stretches: list[Stretch]) -> int:
    """land.board, water.slows: the distance, and a step at each edge of a deck."""
    edges = sum(before.level is not after.level for before, after in pairwise(stretches))
    distance = sum(s.length * cost_per_millimetre(play, unit, s.level) for s in stretches)
    return cost_of_levels(play, edges) + distance


def _until_melee(
    play: Play, chart: Chart, zones: Zones, unit: Unit, stretches: list[Stretch]
) -> tuple[list[Stretch], bool]:
    """melee.zone: the path is cut where it first enters the zone of an enemy that it wasn't fighting."""
    if play.declaration is not None and Rule.MELEE_ZONE in play.declaration.waive:
        play.forbid(Rule.MELEE_ZONE, Cause.IN_MELEE, unit=unit.id)
        return stretches, False
    fighting = zones.foes(position(unit), unit.level)
    for index, stretch in enumerate(stretches):
        fighting = [foe for foe in zones.foes(stretch.start, stretch.level) if foe in fighting]
        entries = [
            entry
            for enemy in zones.enemies
            if enemy.level is stretch.level and enemy not in fighting
            if (entry := _entry(chart, zones, position(enemy), stretch)) is not None
        ]
        if entries:
            stretch = _shortened(stretch, min(entries))
        for foe in fighting:
            if passes_within(stretch.start, stretch.end, position(foe), play.house.unit_spacing // 2):
                play.forbid(Rule.MOVE_PATH, Cause.THROUGH_AN_ENEMY, unit=unit.id, other=foe.id)
        if entries:
            return [*stretches[:index], stretch], True
    return stretches, False


def _entry(chart: Chart, zones: Zones, enemy: Point, stretch: Stretch) -> int | None:
    """How far along a stretch it first enters an enemy's zone."""
    # Most enemies are too far off for it to matter which way the stretch runs. Rounding adds a little.
    if length(stretch.start, enemy) > length(stretch.start, stretch.end) + zones.radius + 4:
        return None
    nearest = min(length(stretch.start, closest_on_line(stretch.start, stretch.end, enemy)), stretch.length)

    def is_close(along: int) -> bool:
        return zones.covers(enemy, stretch.point(along))

    def can_stop(along: int) -> bool:
        # A stretch of water begins and ends on the very edge of a hull, which is still deck.
        on_hull = chart.deck_at(stretch.point(along)) is not None
        return stretch.level is Level.AIR or on_hull == (stretch.level is Level.DECK)

    if not is_close(nearest):
        return None
    first = bisect_left(range(nearest), True, key=is_close)
    return next(filter(can_stop, takewhile(is_close, range(first, stretch.length + 1))), None)


def _shortened(stretch: Stretch, along: int) -> Stretch:
    return Stretch(stretch.leg, stretch.start, stretch.point(along), stretch.level, along)


def _leaves_melee(zones: Zones, unit: Unit, travelled: list[Stretch], end_level: Level) -> bool:
    foes = zones.foes(position(unit), unit.level)
    stops = [(stretch.end, stretch.level) for stretch in travelled] + [(travelled[-1].end, end_level)]
    return any(foe not in zones.foes(at, level) for foe in foes for at, level in stops)


def _facing_after(points: tuple[Point, ...], facing: int) -> int:
    legs = [leg for leg in pairwise(points) if leg[0] != leg[1]]
    return bearing(*legs[-1]) if legs else facing


def _minefields_crossed(play: Play, travelled: list[Stretch]) -> int:
    """carrier.mines"""
    wet = [s for s in travelled if s.length and s.level.is_wet]
    return sum(
        any(passes_within(s.start, s.end, position(field.at), play.house.minefield_radius) for s in wet)
        for field in play.game.minefields
    )
