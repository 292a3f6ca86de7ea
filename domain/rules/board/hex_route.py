"""Measuring a unit's move across hexes: what bars each, what it costs, and the ways that are open."""

from collections.abc import Iterator
from itertools import pairwise

from domain.geometry.hex_chart import HexChart
from domain.geometry.hexes import FACINGS, NEIGHBOURS, cheapest_paths, hex_distance
from domain.geometry.plane import offset
from domain.model.causes import Cause
from domain.model.declarations import Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.levels import cost_of_levels, cost_per_millimetre, course_of
from domain.rules.board.map import destination
from domain.rules.board.questions import Route, position
from domain.rules.play import Play


class Walk:
    """One unit, going at the levels that a move names. Costs are in millimetres."""

    def __init__(self, play: Play, chart: HexChart, unit: Unit, move: Move) -> None:
        self.play, self.chart, self.unit, self.move = play, chart, unit, move
        self.course = course_of(play, unit, move, move.level)
        self._enemies = {(enemy.at, enemy.level): enemy.id for enemy in play.game.standing(unit.side.enemy)}
        self._decks = {at: side for side, hull in chart.hulls.items() for at in hull.hexes}
        self._entries: dict[Point, int | None] = {}
        # terrain.move, terrain.islands: dry hexes have no levels, so there it is enough to be able to fly.
        self._flies = self.course.through is Level.AIR if play.setup.at_sea else unit.has(Trait.FLIGHT)

    def route(self) -> Route:
        here, facing, path = position(self.unit), self.unit.facing, self.move.path
        if self.course.through is Level.UNDERWATER:
            require_depth(self.chart, here)
        for step in path:
            if offset(here, step) not in FACINGS:
                raise Refusal(Rule.MOVE_PATH, Cause.NOT_ADJACENT, x=step[0], y=step[1])
            if not self.chart.holds(step):
                raise Refusal(Rule.HEX_GRID, Cause.OFF_THE_BOARD, x=step[0], y=step[1])
            for bar in self._bars(step):
                self.play.forbid(bar.rule, bar.cause, **bar.details)
            here, facing = step, FACINGS[offset(here, step)]
        place = self.end(here, facing if self.move.facing is None else self.move.facing)
        edges = sum(self._edges(*step) for step in pairwise((position(self.unit), *path)))
        cost = self.course.cost + edges + sum(map(self._entry, path))
        return Route(cost=cost, to=place, steps=len(path), path=path, minefields=self.minefields(path))

    def end(self, at: Point, facing: int) -> Place:
        place = destination(self.chart, self.unit, self.course, at, facing)
        require_footing(self.chart, self.unit, place)
        return place

    def cost_of_step(self, here: Point, at: Point) -> int | None:
        """None if its path can't go that way."""
        if at not in self._entries:
            self._entries[at] = self._entry(at) if self.chart.holds(at) and not any(self._bars(at)) else None
        entry = self._entries[at]
        return None if entry is None else entry + self._edges(here, at)

    def ways(self, allowance: int) -> Iterator[tuple[Place, int, tuple[Point, ...]]]:
        """Each place where it can stop, with the cost and the path, cheapest first."""
        carriers, left = self.play.game.carriers, allowance - self.course.cost
        for at, cost, path in cheapest_paths(position(self.unit), self.cost_of_step, left):
            try:
                place = self.end(at, self.unit.facing)
            except Refusal:
                continue  # A path may go on through a hex that is no place to stop, such as a friend's.
            is_newcomer = place.deck is not self.unit.deck or self.move.via
            if cost <= left and not (place.deck and is_newcomer and carriers[place.deck].is_sunk):
                yield place, self.course.cost + cost, path

    def minefields(self, path: tuple[Point, ...]) -> int:
        """carrier.mines"""
        fields, radius = self.play.game.minefields, self.play.house.minefield_radius
        wet = [at for at in path if self._level(at).is_wet and not self.chart.is_island(at)] if fields else []
        return sum(any(hex_distance(at, position(f.at)) * STEP <= radius for at in wet) for f in fields)

    def _level(self, at: Point) -> Level:
        return self.course.through or (Level.DECK if at in self._decks else Level.SURFACE)

    def _bars(self, at: Point) -> Iterator[Refusal]:
        """move.path, terrain.move, terrain.islands"""
        unit, level, kind = self.unit.id, self._level(at), self.play.setup.terrain_at(at)
        if (enemy := self._enemies.get((at, level))) is not None:
            yield Refusal(Rule.MOVE_PATH, Cause.THROUGH_AN_ENEMY, unit=unit, other=enemy)
        if level is Level.UNDERWATER and at in self._decks:
            yield Refusal(Rule.MOVE_PATH, Cause.THROUGH_A_HULL, unit=unit)
        if kind is not None and (level is Level.UNDERWATER or (kind.impassable and not self._flies)):
            yield Refusal(Rule.TERRAIN_MOVE, Cause.IMPASSABLE, unit=unit, terrain=kind.id, x=at[0], y=at[1])

    def _entry(self, at: Point) -> int:
        """terrain.move, water.slows"""
        if self._flies:
            return STEP
        if (kind := self.play.setup.terrain_at(at)) is None:
            return STEP * cost_per_millimetre(self.play, self.unit, self._level(at))
        return STEP if any(map(self.unit.has, kind.easy_for)) else STEP * kind.cost

    def _edges(self, here: Point, at: Point) -> int:
        """land.board: the cost of climbing off one deck, and onto another."""
        left, entered = self._decks.get(here), self._decks.get(at)
        if left is entered or self._flies:
            return 0
        return cost_of_levels(self.play, (left is not None) + (entered is not None))


def require_footing(chart: HexChart, unit: Unit, place: Place) -> None:
    """hex.grid: no waiver lets a unit stop where it has no place."""
    at = position(place.at)
    require_hex_facing(place.facing)
    if (other := chart.crowder(at, place.level, unit.id)) is not None:
        raise Refusal(Rule.HEX_GRID, Cause.PLACE_TAKEN, unit=unit.id, other=other)
    if (kind := chart.setup.terrain_at(at)) is not None and kind.impassable:
        raise Refusal(Rule.HEX_GRID, Cause.NO_FOOTING, unit=unit.id, terrain=kind.id, x=at[0], y=at[1])
    if place.level is Level.UNDERWATER:
        require_depth(chart, at)


def require_depth(chart: HexChart, at: Point) -> None:
    """terrain.islands"""
    if chart.is_island(at) or chart.deck_at(at) is not None:
        raise Refusal(Rule.HEX_SEA, Cause.NO_DEPTH_THERE, x=at[0], y=at[1])


def require_hex_facing(facing: int) -> None:
    if facing not in NEIGHBOURS:
        raise Refusal(Rule.HEX_GRID, Cause.NOT_A_HEX_FACING, facing=facing)
