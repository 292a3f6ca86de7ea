"""The hex board, in axial coordinates (hex.grid, hex.sides), with its terrain and its sea."""

from typing import Final

from domain.geometry.hex_chart import HexChart
from domain.geometry.hex_hull import HexHull, hex_hull_at
from domain.geometry.hexes import (
    facing_along,
    hex_direction,
    hex_distance,
    hex_dot,
    hexes_between,
    neighbour,
    rotated,
    round_the_ring,
)
from domain.geometry.plane import cross, in_sector, offset
from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.declarations import Leg, Move
from domain.model.rule_ids import Rule
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.hex_route import Walk, require_footing, require_hex_facing
from domain.rules.board.hex_voyage import hex_voyage, require_open_water
from domain.rules.board.levels import require_levels
from domain.rules.board.map import MapBoard
from domain.rules.board.questions import Distance, Mark, Route, Voyage, id_of, position

_FRONT_AND_SIDES: Final = 240


class HexBoard(MapBoard):
    grid = Rule.HEX_GRID

    @property
    def chart(self) -> HexChart:
        game = self.play.game
        hulls = {side: self.hull(carrier) for side, carrier in game.carriers.items()}
        return HexChart(self.play.setup, hulls, game.standing())

    def hull(self, carrier: Carrier) -> HexHull:
        return hex_hull_at(position(carrier), carrier.facing, self.play.house)

    def span(self, start: Point, end: Point) -> Distance:
        return Distance((hex_distance(start, end) * STEP) ** 2)

    def bearing(self, start: Point, end: Point) -> int:
        return facing_along(offset(start, end))

    def midway(self, start: Point, end: Point) -> Point:
        line = [start, *map(min, hexes_between(start, end)), end]
        return line[(len(line) - 1) // 2]

    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool:
        start, middle = position(unit), unit.facing + mount
        vector = offset(start, self.nearest(start, mark))
        return in_sector(vector, hex_direction(middle - arc // 2), hex_direction(middle + arc // 2), arc)

    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        return not self.in_arc(unit, mark, 0, _FRONT_AND_SIDES)

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        if self._terrain_between(unit, mark) is not None:
            return True
        hulls, start = [self.hull(carrier) for carrier in self.screening_hulls(unit, mark)], position(unit)
        cuts = hexes_between(start, self.nearest(start, mark)) if hulls else ()
        return any(all(any(hull.contains(at) for hull in hulls) for at in hexes) for hexes in cuts)

    def require_clear_line(self, unit: Unit, mark: Mark) -> None:
        if (at := self._terrain_between(unit, mark)) is None:
            super().require_clear_line(unit, mark)
            return
        (x, y), kind, target = at, self.play.setup.terrain_at(at), id_of(mark)
        terrain = None if kind is None else kind.id
        self.play.forbid(
            Rule.TERRAIN_FIRE,
            Cause.TERRAIN_IN_THE_WAY,
            unit=unit.id,
            target=target,
            terrain=terrain,
            x=x,
            y=y,
        )

    def _terrain_between(self, unit: Unit, mark: Mark) -> Point | None:
        """terrain.islands: a shot to or from the air passes over."""
        if unit.level is Level.AIR or (isinstance(mark, Unit) and mark.level is Level.AIR):
            return None
        return self.screen_between(position(unit), self.nearest(position(unit), mark))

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
        return kind.cover if kind is not None and unit.level is Level.SURFACE else 0

    def is_in_water(self, unit: Unit) -> bool:
        """terrain.islands"""
        return super().is_in_water(unit) and self.play.setup.terrain_at(position(unit)) is None

    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        start = position(unit)
        line = offset(start, self.nearest(start, target))

        def is_on_it(at: Point) -> bool:
            """A hex is on the line if the line passes within half a hex of its centre."""
            vector = offset(start, at)
            is_ahead = hex_dot(line, vector) > 0 and hex_distance(start, at) * STEP <= reach
            return is_ahead and 6 * cross(line, vector) ** 2 <= hex_dot(line, line)

        def is_pierced(other: Target) -> bool:
            if isinstance(other, Unit):
                return is_on_it(position(other))
            return not self.shoots_over(unit, other) and any(map(is_on_it, self.hull(other).hexes))

        return [other for other in self.targets if other.id != target.id and is_pierced(other)]

    def walk(self, unit: Unit, move: Move) -> Walk:
        return Walk(self.play, self.chart, unit, move)

    def route(self, unit: Unit, move: Move) -> Route:
        return self.walk(unit, move).route()

    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        chart, place, away = self.chart, unit.place, offset(position(attacker), position(unit))
        facing = attacker.facing if away == (0, 0) else facing_along(away)
        for _ in range(steps):
            at = neighbour(position(place.at), facing)
            is_aboard = place.level is Level.DECK
            onward = chart.ground_at(at, unit.facing) if is_aboard else Place(at, unit.facing, place.level)
            if not chart.has_room(at, onward.level, unit.id):
                break
            place = onward
        return place

    def corrected_place(self, unit: Unit, correction: SetPlace) -> Place:
        require_levels(self.play, correction.level, Level.DECK if correction.on_deck else None)
        return super().corrected_place(unit, correction)

    def free(self, unit: Unit, place: Place) -> Place:
        require_footing(self.chart, unit, place)
        return place

    def voyage(self, carrier: Carrier, legs: tuple[Leg, ...]) -> Voyage:
        hull, minefields = hex_voyage(self.play, self.chart, carrier.side, legs)
        return Voyage(hull.origin, hull.facing, self.carried(carrier.side, hull), minefields)

    def require_sea_room(self, carrier: Carrier) -> None:
        require_hex_facing(carrier.facing)
        require_open_water(self.chart, carrier.side, self.hull(carrier).hexes)

    def catapult_spot(self, carrier: Carrier) -> Point:
        return self.hull(carrier).catapult(self.play.house)[0]

    def is_on_catapult(self, unit: Unit, carrier: Carrier) -> bool:
        return unit.at == self.catapult_spot(carrier)

    def is_on_rail(self, at: Point, carrier: Carrier) -> bool:
        return at in self.hull(carrier).catapult(self.play.house)

    def off_the_bow(self, carrier: Carrier, angle: int, throw: int) -> Place:
        """hex.launch: on the ring that is the throw from the bow, the hex nearest to the angle."""
        (q, r), reach = self.hull(carrier).bow, throw // STEP
        aside = (abs(angle) * reach + 30) // 60
        vector = rotated(round_the_ring((reach, 0), aside if angle > 0 else -aside), carrier.facing)
        turn = 0 if 2 * aside <= reach else 60 if angle > 0 else -60
        return Place((q + vector[0], r + vector[1]), (carrier.facing + turn) % 360, Level.AIR)
