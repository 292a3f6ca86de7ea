"""The table, in whole millimetres (table.grid, table.sides)."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from domain.geometry.chart import Chart, hull_at
from domain.geometry.plane import (
    along,
    between,
    direction,
    in_sector,
    offset,
    passes_within,
    shifted,
    squared_distance,
)
from domain.geometry.rectangle import Rectangle
from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.declarations import Leg, Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point, Side
from domain.rules.board.levels import require_levels
from domain.rules.board.questions import Distance, Launch, Mark, Route, Sea, Voyage, position
from domain.rules.board.table_route import table_route
from domain.rules.board.table_voyage import carried, require_sea_room, table_voyage

_FRONT_AND_SIDES: Final = 270


class TableBoard(Sea):
    @property
    def chart(self) -> Chart:
        game = self.play.game
        hulls = {side: self.hull(carrier) for side, carrier in game.carriers.items()}
        return Chart(self.play.setup.size, self.play.house.unit_spacing, hulls, game.standing())

    def hull(self, carrier: Carrier) -> Rectangle:
        return hull_at(position(carrier), carrier.facing, self.play.house)

    def _nearest(self, start: Point, mark: Mark) -> Point:
        """carrier.target: a carrier is measured to its nearest point."""
        return self.hull(mark).nearest(start) if isinstance(mark, Carrier) else position(mark)

    def point(self, at: Point | None) -> Point:
        x, y = position(at)
        if not self.chart.holds((x, y)):
            raise Refusal(Rule.TABLE_GRID, Cause.OFF_THE_BOARD, x=x, y=y)
        return x, y

    def distance(self, unit: Unit, mark: Mark, bands: tuple[int, ...] = ()) -> Distance:
        start = position(unit)
        return Distance(squared_distance(start, self._nearest(start, mark)))

    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool:
        start, middle = position(unit), unit.facing + mount
        vector = offset(start, self._nearest(start, mark))
        return in_sector(vector, direction(middle - arc // 2), direction(middle + arc // 2), arc)

    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        return not self.in_arc(unit, mark, 0, _FRONT_AND_SIDES)

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        if unit.level is not Level.SURFACE or (isinstance(mark, Unit) and mark.level is not Level.SURFACE):
            return False
        start = position(unit)
        end = self._nearest(start, mark)
        hulls = [self.hull(carrier) for carrier in self.play.game.carriers.values() if carrier != mark]
        return any(hull.crossing(start, end) and not hull.contains(end) for hull in hulls)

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

    def in_area(self, at: Point | None, radius: int) -> list[Target]:
        centre = position(at)
        return [t for t in self._targets() if squared_distance(centre, self._nearest(centre, t)) <= radius**2]

    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        start = position(unit)
        through = self._nearest(start, target)
        end = along(start, offset(start, through), reach)

        def is_pierced(other: Target) -> bool:
            if isinstance(other, Unit):
                return passes_within(start, end, position(other), self.play.house.unit_spacing // 2)
            hull = self.hull(other)
            shoots_over = unit.level is Level.AIR or hull.contains(start)
            return not shoots_over and hull.crossing(start, end) is not None

        return [
            other for other in self._targets() if other.id not in (unit.id, target.id) and is_pierced(other)
        ]

    def _targets(self) -> list[Target]:
        return [*self.play.game.standing(), *self.play.game.carriers.values()]

    def deck_at(self, at: Point | None) -> Side | None:
        return self.chart.deck_at(position(at))

    def route(self, unit: Unit, move: Move) -> Route:
        return table_route(self.play, self.chart, unit, move)

    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        away = offset(position(attacker), position(unit))
        line = away if away != (0, 0) else direction(attacker.facing)
        return self.chart.thrown(unit, position(unit), line, steps * STEP)

    def below(self, unit: Unit) -> Place:
        chart = self.chart
        place = chart.ground_at(position(unit), unit.facing)
        return self.overboard(unit) if chart.crowder(position(unit), place.level, unit.id) else place

    def room_for(self, unit: Unit) -> Place:
        chart, at = self.chart, position(unit)
        place = chart.ground_at(at, unit.facing) if unit.level is Level.DECK else unit.place
        run_over = place.level.is_wet and chart.deck_at(at) is not None
        return self.overboard(unit) if run_over or chart.crowder(at, place.level, unit.id) else place

    def water_near(self, at: Point | None) -> Point:
        return replace(self.chart, figures=()).nearest_water(position(at), Level.SURFACE, "")

    def corrected_place(self, unit: Unit, correction: SetPlace) -> Place:
        chart, at = self.chart, self.point(correction.at or unit.at)
        place = chart.ground_at(at, unit.facing if correction.facing is None else correction.facing)
        level = correction.level or (Level.DECK if correction.on_deck else None)
        level = level or (unit.level if unit.level in (Level.AIR, Level.UNDERWATER) else place.level)
        require_levels(self.play, level)
        if level is Level.DECK and place.deck is None:
            raise Refusal(Rule.CARRIER_DECK, Cause.NO_DECK_THERE, x=at[0], y=at[1])
        if level.is_wet and place.deck is not None:
            raise Refusal(Rule.CARRIER_DECK, Cause.NO_WATER_THERE, x=at[0], y=at[1])
        return self._free(unit, place if level is place.level else Place(at, place.facing, level))

    def _free(self, unit: Unit, place: Place) -> Place:
        if (other := self.chart.crowder(position(place.at), place.level, unit.id)) is not None:
            raise Refusal(Rule.TABLE_GRID, Cause.PLACE_TAKEN, unit=unit.id, other=other)
        return place

    def voyage(self, carrier: Carrier, legs: tuple[Leg, ...]) -> Voyage:
        return table_voyage(self.play, self.chart, carrier, legs)

    def run_over(self, carrier: Carrier) -> list[Unit]:
        hull = self.hull(carrier)
        return [u for u in self.play.game.standing() if u.level.is_wet and hull.contains(position(u))]

    def overboard(self, unit: Unit) -> Place:
        level = Level.UNDERWATER if unit.level is Level.UNDERWATER else Level.SURFACE
        return Place(self.chart.nearest_water(position(unit), level, unit.id), unit.facing, level)

    def is_beside(self, unit: Unit, carrier: Carrier) -> bool:
        return self.distance(unit, carrier).is_within(STEP * self.play.house.substitute_steps)

    def launch(self, carrier: Carrier, candidates: list[Unit], angle: int, throw: int) -> Launch | None:
        house, hull = self.play.house, self.hull(carrier)
        spot = hull.world(house.catapult_spot)
        unit = min(candidates, key=lambda u: (squared_distance(position(u), spot), u.id), default=None)
        if unit is None or not self.distance(unit, spot).is_within(house.catapult_radius):
            return None
        facing = (carrier.facing + angle) % 360
        at = shifted(hull.world((hull.front, 0)), (throw, 0), facing)
        launch = Launch(unit, Place(at, facing, Level.AIR))
        rail = Rectangle(spot, carrier.facing, 0, hull.front - house.catapult_spot[0], house.rail_width // 2)
        for other in self.play.game.standing():
            if other.level is Level.DECK and other.id != unit.id and rail.contains(position(other)):
                return replace(launch, obstacle=Cause.RAIL_BLOCKED, blocker=other.id)
        if not self.chart.holds(at):
            return replace(launch, obstacle=Cause.LAUNCH_OFF_THE_TABLE)
        blocker = self.chart.crowder(at, Level.AIR, unit.id)
        return replace(launch, obstacle=Cause.LAUNCH_PLACE_TAKEN, blocker=blocker) if blocker else launch

    def to_landing_entry(self, unit: Unit, carrier: Carrier) -> Distance:
        hull = self.hull(carrier)
        return self.distance(unit, hull.world((hull.back, 0)))

    def landing_spot(self, unit: Unit, carrier: Carrier, at: Point | None) -> Place:
        x, y = position(at)
        if not self.hull(carrier).contains((x, y)):
            raise Refusal(Rule.LAND_AUTO, Cause.NOT_ITS_OWN_DECK, x=x, y=y)
        return self._free(unit, Place((x, y), carrier.facing, Level.DECK, carrier.side))

    def ditching_spot(self, unit: Unit, spot: Place) -> Place:
        midpoint = between(position(unit), position(spot.at), 1, 2)
        return Place(self.chart.nearest_water(midpoint, Level.SURFACE, unit.id), unit.facing, Level.SURFACE)

    def reberthed(self, carrier: Carrier, at: Point | None, facing: int) -> dict[str, Place]:
        hull = hull_at(at or position(carrier), facing, self.play.house)
        require_sea_room(self.chart, carrier.side, hull)
        return carried(self.play, self.chart, carrier.side, hull)
