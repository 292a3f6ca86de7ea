"""The hex board, in axial coordinates (hex.grid, hex.sides), and its terrain."""

from typing import Final

from domain.geometry.hexes import (
    FACINGS,
    NEIGHBOURS,
    hex_direction,
    hex_distance,
    hex_dot,
    hexes_between,
    hexes_within,
    neighbour,
)
from domain.geometry.plane import cross, in_sector, offset
from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.declarations import Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait
from domain.model.setup.terrain import TerrainKind
from domain.model.units import Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.questions import Board, Distance, Mark, Route, id_of, position

_FRONT_AND_SIDES: Final = 240


class HexBoard(Board):
    def point(self, at: Point | None) -> Point:
        if at is None:
            raise Refusal(Rule.HEX_GRID, Cause.POINT_NEEDED)
        if not self._holds(at):
            raise Refusal(Rule.HEX_GRID, Cause.OFF_THE_BOARD, x=at[0], y=at[1])
        return at

    def distance(self, unit: Unit, mark: Mark, bands: tuple[int, ...] = ()) -> Distance:
        return Distance((hex_distance(position(unit), position(mark)) * STEP) ** 2)

    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool:
        middle = unit.facing + mount
        vector = offset(position(unit), position(mark))
        return in_sector(vector, hex_direction(middle - arc // 2), hex_direction(middle + arc // 2), arc)

    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        return not self.in_arc(unit, mark, 0, _FRONT_AND_SIDES)

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        return self.screen_between(position(unit), position(mark)) is not None

    def require_clear_line(self, unit: Unit, mark: Mark) -> None:
        if (at := self.screen_between(position(unit), position(mark))) is None:
            return
        (x, y), kind, target = at, self._kind_id(at), id_of(mark)
        self.play.forbid(
            Rule.TERRAIN_FIRE, Cause.TERRAIN_IN_THE_WAY, unit=unit.id, target=target, terrain=kind, x=x, y=y
        )

    def screen_between(self, start: Point, end: Point) -> Point | None:
        """terrain.fire: the first hex that blocks a line. Along an edge, the hexes on both hands must."""
        if (terrain := self.play.setup.terrain) is None:
            return None
        for hexes in hexes_between(start, end):
            if all((kind := terrain.at(at)) is not None and kind.blocks_fire for at in hexes):
                return hexes[0]
        return None

    def terrain_cover(self, unit: Unit) -> int:
        """terrain.cover"""
        kind = self.play.setup.terrain_at(position(unit))
        return 0 if kind is None else kind.cover

    def in_area(self, at: Point | None, radius: int) -> list[Target]:
        centre = position(at)
        return [u for u in self.play.game.standing() if hex_distance(centre, position(u)) * STEP <= radius]

    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        start = position(unit)
        line = offset(start, position(target))
        # A hex is on the line if the line passes within half a hex of its centre.
        return [
            other
            for other in self.in_area(start, reach)
            if other.id != target.id
            and hex_dot(line, vector := offset(start, position(other))) > 0
            and 6 * cross(line, vector) ** 2 <= hex_dot(line, line)
        ]

    def route(self, unit: Unit, move: Move) -> Route:
        if move.via is not None or move.level not in (None, Level.SURFACE):
            raise Refusal(Rule.HEX_GRID, Cause.NO_LEVELS)
        here, facing = position(unit), unit.facing
        for step in move.path:
            if offset(here, step) not in FACINGS:
                raise Refusal(Rule.MOVE_PATH, Cause.NOT_ADJACENT, x=step[0], y=step[1])
            occupant = self._occupant(self.point(step), unit)
            if occupant is not None and occupant.side is not unit.side:
                self.play.forbid(Rule.MOVE_PATH, Cause.THROUGH_AN_ENEMY, unit=unit.id, other=occupant.id)
            if self._bars(unit, step):
                (x, y), kind = step, self._kind_id(step)
                self.play.forbid(Rule.TERRAIN_MOVE, Cause.IMPASSABLE, unit=unit.id, terrain=kind, x=x, y=y)
            here, facing = step, FACINGS[offset(here, step)]
        place = self._place(unit, here, facing if move.facing is None else move.facing)
        cost = sum(_steps_into(self.play.setup.terrain_at(step), unit) for step in move.path)
        return Route(cost=cost * STEP, to=place, steps=len(move.path), path=move.path)

    def cost_to_enter(self, unit: Unit, at: Point) -> int | None:
        """In steps, or None if its path can't go that way."""
        occupant = self._occupant(at, unit)
        if not self._holds(at) or self._bars(unit, at) or (occupant and occupant.side is not unit.side):
            return None
        return _steps_into(self.play.setup.terrain_at(at), unit)

    def has_room(self, unit: Unit, at: Point) -> bool:
        return self._holds(at) and not self.play.setup.is_impassable(at) and not self._occupant(at, unit)

    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        here = position(unit)
        away = offset(position(attacker), here)
        facing = max(NEIGHBOURS, key=lambda facing: hex_dot(NEIGHBOURS[facing], away))
        for _ in range(steps):
            onward = neighbour(here, facing)
            if not self.has_room(unit, onward):
                break
            here = onward
        return Place(here, unit.facing, unit.level)

    def room_for(self, unit: Unit) -> Place:
        free = (at for at in hexes_within(self.play.setup.size.radius) if self.has_room(unit, at))
        nearest = min(free, key=lambda at: (hex_distance(position(unit), at), at), default=position(unit))
        return Place(nearest, unit.facing, unit.level)

    def corrected_place(self, unit: Unit, correction: SetPlace) -> Place:
        if correction.on_deck is not None or correction.level not in (None, Level.SURFACE):
            raise Refusal(Rule.HEX_GRID, Cause.NO_LEVELS)
        facing = unit.facing if correction.facing is None else correction.facing
        return self._place(unit, self.point(correction.at or unit.at), facing)

    def _place(self, unit: Unit, at: Point, facing: int) -> Place:
        if facing not in NEIGHBOURS:
            raise Refusal(Rule.HEX_GRID, Cause.NOT_A_HEX_FACING, facing=facing)
        if (occupant := self._occupant(at, unit)) is not None:
            raise Refusal(Rule.HEX_GRID, Cause.PLACE_TAKEN, unit=unit.id, other=occupant.id)
        if self.play.setup.is_impassable(at):
            (x, y), kind = at, self._kind_id(at)
            raise Refusal(Rule.HEX_GRID, Cause.NO_FOOTING, unit=unit.id, terrain=kind, x=x, y=y)
        return Place(at, facing, Level.SURFACE)

    def _bars(self, unit: Unit, at: Point) -> bool:
        """terrain.move"""
        return self.play.setup.is_impassable(at) and not unit.has(Trait.FLIGHT)

    def _kind_id(self, at: Point) -> str | None:
        kind = self.play.setup.terrain_at(at)
        return None if kind is None else kind.id

    def _holds(self, at: Point) -> bool:
        return hex_distance((0, 0), at) <= self.play.setup.size.radius

    def _occupant(self, at: Point, but: Unit) -> Unit | None:
        units = self.play.game.units.values()
        return next((unit for unit in units if unit.at == at and not unit.out and unit.id != but.id), None)


def _steps_into(kind: TerrainKind | None, unit: Unit) -> int:
    """terrain.move"""
    return 1 if kind is None or any(map(unit.has, (Trait.FLIGHT, *kind.easy_for))) else kind.cost
