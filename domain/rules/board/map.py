"""What hexes and the table answer alike, as both have a chart that says where everything is."""

from abc import abstractmethod
from typing import ClassVar, TypeAlias

from msgspec.structs import replace

from domain.geometry.chart import Chart
from domain.geometry.hex_chart import HexChart
from domain.geometry.hex_hull import HexHull
from domain.geometry.rectangle import Rectangle
from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point, Side
from domain.rules.board.levels import Course, require_levels
from domain.rules.board.questions import Distance, Launch, Mark, Sea, position

Hull: TypeAlias = Rectangle | HexHull


class MapBoard(Sea):
    grid: ClassVar[Rule]

    @property
    @abstractmethod
    def chart(self) -> Chart | HexChart: ...

    @abstractmethod
    def hull(self, carrier: Carrier) -> Hull: ...

    @abstractmethod
    def span(self, start: Point, end: Point) -> Distance: ...

    @abstractmethod
    def bearing(self, start: Point, end: Point) -> int:
        """The facing that points most nearly from one to the other."""

    @abstractmethod
    def midway(self, start: Point, end: Point) -> Point: ...

    @abstractmethod
    def catapult_spot(self, carrier: Carrier) -> Point: ...

    @abstractmethod
    def is_on_catapult(self, unit: Unit, carrier: Carrier) -> bool: ...

    @abstractmethod
    def is_on_rail(self, at: Point, carrier: Carrier) -> bool: ...

    @abstractmethod
    def off_the_bow(self, carrier: Carrier, angle: int, throw: int) -> Place:
        """Where the catapult puts a flyer."""

    @abstractmethod
    def require_sea_room(self, carrier: Carrier) -> None:
        """Check the place of a carrier that has been picked up and put down."""

    def nearest(self, start: Point, mark: Mark) -> Point:
        """carrier.target: a carrier is measured to its nearest point."""
        return self.hull(mark).nearest(start) if isinstance(mark, Carrier) else position(mark)

    def point(self, at: Point | None) -> Point:
        if at is None:
            raise Refusal(self.grid, Cause.POINT_NEEDED)
        if not self.chart.holds(at):
            raise Refusal(self.grid, Cause.OFF_THE_BOARD, x=at[0], y=at[1])
        return at

    def distance(self, unit: Unit, mark: Mark, bands: tuple[int, ...] = ()) -> Distance:
        start = position(unit)
        return self.span(start, self.nearest(start, mark))

    def screening_hulls(self, unit: Unit, mark: Mark) -> list[Carrier]:
        """fire.reach: the carriers that could be in the way of a shot."""
        if unit.level is not Level.SURFACE or (isinstance(mark, Unit) and mark.level is not Level.SURFACE):
            return []
        end, carriers = self.nearest(position(unit), mark), self.play.game.carriers.values()
        return [each for each in carriers if each != mark and not self.hull(each).contains(end)]

    def shoots_over(self, unit: Unit, carrier: Carrier) -> bool:
        """fire.reach: of a piercing shot."""
        return unit.level is Level.AIR or self.hull(carrier).contains(position(unit))

    def in_area(self, at: Point | None, radius: int) -> list[Target]:
        centre = position(at)
        return [t for t in self.targets if self.span(centre, self.nearest(centre, t)).is_within(radius)]

    @property
    def targets(self) -> list[Target]:
        return [*self.play.game.standing(), *self.play.game.carriers.values()]

    def deck_at(self, at: Point | None) -> Side | None:
        return self.chart.deck_at(position(at))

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
        return self.free(unit, place if level is place.level else Place(at, place.facing, level))

    def free(self, unit: Unit, place: Place) -> Place:
        """The place, if the unit can stop there."""
        if (other := self.chart.crowder(position(place.at), place.level, unit.id)) is not None:
            raise Refusal(self.grid, Cause.PLACE_TAKEN, unit=unit.id, other=other)
        return place

    def run_over(self, carrier: Carrier) -> list[Unit]:
        hull = self.hull(carrier)
        return [u for u in self.play.game.standing() if u.level.is_wet and hull.contains(position(u))]

    def overboard(self, unit: Unit) -> Place:
        level = Level.UNDERWATER if unit.level is Level.UNDERWATER else Level.SURFACE
        return Place(self.chart.nearest_water(position(unit), level, unit.id), unit.facing, level)

    def is_beside(self, unit: Unit, carrier: Carrier) -> bool:
        return self.distance(unit, carrier).is_within(STEP * self.play.house.substitute_steps)

    def launch(self, carrier: Carrier, candidates: list[Unit], angle: int, throw: int) -> Launch | None:
        spot = self.catapult_spot(carrier)
        unit = min(candidates, key=lambda u: (self.distance(u, spot).squared, u.id), default=None)
        if unit is None or not self.is_on_catapult(unit, carrier):
            return None
        launch = Launch(unit, self.off_the_bow(carrier, angle, throw))
        for other in self.play.game.standing():
            if (
                other.level is Level.DECK
                and other.id != unit.id
                and self.is_on_rail(position(other), carrier)
            ):
                return replace(launch, obstacle=Cause.RAIL_BLOCKED, blocker=other.id)
        at = position(launch.to.at)
        if not self.chart.holds(at):
            return replace(launch, obstacle=Cause.LAUNCH_OFF_THE_TABLE)
        if self.play.setup.is_impassable(at):
            return replace(launch, obstacle=Cause.LAUNCH_INTO_TERRAIN)
        blocker = self.chart.crowder(at, Level.AIR, unit.id)
        return replace(launch, obstacle=Cause.LAUNCH_PLACE_TAKEN, blocker=blocker) if blocker else launch

    def to_landing_entry(self, unit: Unit, carrier: Carrier) -> Distance:
        return self.distance(unit, self.hull(carrier).stern)

    def landing_spot(self, unit: Unit, carrier: Carrier, at: Point | None) -> Place:
        if at is None:
            raise Refusal(self.grid, Cause.POINT_NEEDED)
        if not self.hull(carrier).contains(at):
            raise Refusal(Rule.LAND_AUTO, Cause.NOT_ITS_OWN_DECK, x=at[0], y=at[1])
        return self.free(unit, Place(at, carrier.facing, Level.DECK, carrier.side))

    def ditching_spot(self, unit: Unit, spot: Place) -> Place:
        midpoint = self.midway(position(unit), position(spot.at))
        return Place(self.chart.nearest_water(midpoint, Level.SURFACE, unit.id), unit.facing, Level.SURFACE)

    def reberthed(self, carrier: Carrier, at: Point | None, facing: int) -> dict[str, Place]:
        moved = replace(carrier, at=at or carrier.at, facing=facing)
        self.require_sea_room(moved)
        return self.carried(carrier.side, self.hull(moved))

    def carried(self, side: Side, hull: Hull) -> dict[str, Place]:
        """carrier.deck: those on deck move and turn with it."""
        before = self.hull(self.play.game.carriers[side])
        turn = hull.facing - before.facing
        return {
            unit.id: Place(
                hull.seat(before.local(position(unit))), (unit.facing + turn) % 360, Level.DECK, side
            )
            for unit in self.play.game.standing()
            if unit.deck is side
        }


def destination(chart: Chart | HexChart, unit: Unit, course: Course, at: Point, facing: int) -> Place:
    """land.vertical, land.board: what a unit comes down on, or walks onto, is whatever is there."""
    if course.through is not None and course.end is course.through:
        return Place(at, facing, course.through)
    place = chart.ground_at(at, facing)
    if course.end is Level.DECK and place.deck is None:
        rule = Rule.LAND_VERTICAL if course.through else Rule.LAND_BOARD
        raise Refusal(rule, Cause.NO_DECK_THERE, x=at[0], y=at[1])
    if course.end is Level.SURFACE and place.deck is not None:
        raise Refusal(Rule.MOVE_PATH, Cause.THROUGH_A_HULL, unit=unit.id)
    return place
