"""The table, in whole millimetres (table.grid, table.sides)."""

from collections.abc import Iterable
from typing import Final

from domain.geometry.chart import Chart, hull_at
from domain.geometry.plane import (
    along,
    bearing,
    between,
    direction,
    in_sector,
    offset,
    passes_within,
    shifted,
    squared_distance,
)
from domain.geometry.rectangle import Rectangle
from domain.model.declarations import Leg, Move
from domain.model.rule_ids import Rule
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.map import MapBoard
from domain.rules.board.questions import Distance, Mark, Route, Voyage, position
from domain.rules.board.table_route import table_route
from domain.rules.board.table_voyage import require_sea_room, table_voyage

_FRONT_AND_SIDES: Final = 270


class TableBoard(MapBoard):
    grid = Rule.TABLE_GRID

    @property
    def chart(self) -> Chart:
        game = self.play.game
        hulls = {side: self.hull(carrier) for side, carrier in game.carriers.items()}
        return Chart(self.play.setup.size, self.play.house.unit_spacing, hulls, game.standing())

    def hull(self, carrier: Carrier) -> Rectangle:
        return hull_at(position(carrier), carrier.facing, self.play.house)

    def span(self, start: Point, end: Point) -> Distance:
        return Distance(squared_distance(start, end))

    def bearing(self, start: Point, end: Point) -> int:
        return bearing(start, end)

    def midway(self, start: Point, end: Point) -> Point:
        return between(start, end, 1, 2)

    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool:
        start, middle = position(unit), unit.facing + mount
        vector = offset(start, self.nearest(start, mark))
        return in_sector(vector, direction(middle - arc // 2), direction(middle + arc // 2), arc)

    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        return not self.in_arc(unit, mark, 0, _FRONT_AND_SIDES)

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        start, carriers = position(unit), self.screening_hulls(unit, mark)
        return any(self.hull(carrier).crossing(start, self.nearest(start, mark)) for carrier in carriers)

    def in_melee(self, unit: Unit) -> bool:
        """carrier.no-zone: only units have a zone of control."""
        return self._fights_any(unit, self.play.game.units.values())

    def in_melee_with(self, unit: Unit, other: Unit) -> bool:
        return self._fights_any(unit, (other,))

    def _fights_any(self, unit: Unit, others: Iterable[Unit]) -> bool:
        at, zone = position(unit), self.play.house.melee_reach**2
        for other in others:
            is_foe = other.side is not unit.side and other.level is unit.level and not other.out
            if is_foe and squared_distance(at, position(other)) <= zone:
                return True
        return False

    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        start = position(unit)
        through = self.nearest(start, target)
        end = along(start, offset(start, through), reach)

        def is_pierced(other: Target) -> bool:
            if isinstance(other, Unit):
                return passes_within(start, end, position(other), self.play.house.unit_spacing // 2)
            return not self.shoots_over(unit, other) and self.hull(other).crossing(start, end) is not None

        return [other for other in self.targets if other.id not in (unit.id, target.id) and is_pierced(other)]

    def route(self, unit: Unit, move: Move) -> Route:
        return table_route(self.play, self.chart, unit, move)

    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        away = offset(position(attacker), position(unit))
        line = away if away != (0, 0) else direction(attacker.facing)
        return self.chart.thrown(unit, position(unit), line, steps * STEP)

    def voyage(self, carrier: Carrier, legs: tuple[Leg, ...]) -> Voyage:
        hull, minefields = table_voyage(self.play, self.chart, carrier.side, legs)
        return Voyage(hull.origin, hull.facing, self.carried(carrier.side, hull), minefields)

    def require_sea_room(self, carrier: Carrier) -> None:
        require_sea_room(self.chart, carrier.side, self.hull(carrier))

    def catapult_spot(self, carrier: Carrier) -> Point:
        return self.hull(carrier).world(self.play.house.catapult_spot)

    def is_on_catapult(self, unit: Unit, carrier: Carrier) -> bool:
        return self.distance(unit, self.catapult_spot(carrier)).is_within(self.play.house.catapult_radius)

    def is_on_rail(self, at: Point, carrier: Carrier) -> bool:
        house, spot = self.play.house, self.catapult_spot(carrier)
        length = self.hull(carrier).front - house.catapult_spot[0]
        return Rectangle(spot, carrier.facing, 0, length, house.rail_width // 2).contains(at)

    def off_the_bow(self, carrier: Carrier, angle: int, throw: int) -> Place:
        facing = (carrier.facing + angle) % 360
        return Place(shifted(self.hull(carrier).bow, (throw, 0), facing), facing, Level.AIR)
