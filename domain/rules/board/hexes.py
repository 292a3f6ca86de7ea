"""The hex board, in axial coordinates (hex.grid, hex.sides)."""

from typing import Final

from domain.geometry.hexes import (
    FACINGS,
    NEIGHBOURS,
    hex_direction,
    hex_distance,
    hex_dot,
    hexes_within,
    neighbour,
)
from domain.geometry.plane import cross, in_sector, offset
from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.declarations import Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.questions import Board, Distance, Mark, Route, position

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
            here, facing = step, FACINGS[offset(here, step)]
        place = self._place(unit, here, facing if move.facing is None else move.facing)
        return Route(cost=len(move.path) * STEP, to=place, steps=len(move.path), path=move.path)

    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        here = position(unit)
        away = offset(position(attacker), here)
        facing = max(NEIGHBOURS, key=lambda facing: hex_dot(NEIGHBOURS[facing], away))
        for _ in range(steps):
            onward = neighbour(here, facing)
            if not self._holds(onward) or self._occupant(onward, unit):
                break
            here = onward
        return Place(here, unit.facing, unit.level)

    def room_for(self, unit: Unit) -> Place:
        free = (at for at in hexes_within(self.play.setup.size.radius) if not self._occupant(at, unit))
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
        return Place(at, facing, Level.SURFACE)

    def _holds(self, at: Point) -> bool:
        return hex_distance((0, 0), at) <= self.play.setup.size.radius

    def _occupant(self, at: Point, but: Unit) -> Unit | None:
        units = self.play.game.units.values()
        return next((unit for unit in units if unit.at == at and not unit.out and unit.id != but.id), None)
