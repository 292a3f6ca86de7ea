"""Units' starting places: checking those that a set-up gives, and finding those that it leaves out."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from domain.geometry.chart import Chart, Figure
from domain.geometry.hex_chart import HexChart
from domain.geometry.hexes import NEIGHBOURS, hex_distance, hex_dot, hexes_within, neighbour
from domain.geometry.plane import squared_distance
from domain.geometry.rectangle import Rectangle
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.gear import TRAIT_FOR
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import Setup
from domain.model.setup.units import Profile, UnitSheet
from domain.model.vocabulary import STEP, Level, Point, Side
from domain.setup.berths import HOME_FACING, Moored, hex_chart, table_chart


class Deployment:
    """Places units one at a time, each clear of those before it."""

    def __init__(
        self, setup: Setup, carriers: Mapping[Side, Moored], figures: list[Figure], faults: SetupFaults
    ) -> None:
        self._setup, self._carriers, self._figures, self._faults = setup, carriers, figures, faults

    def place(self, profile: Profile, sheet: UnitSheet, side: Side, field: str) -> Profile:
        if sheet.facing is None:
            carrier = self._carriers.get(side)
            profile = replace(profile, facing=HOME_FACING[side] if carrier is None else carrier.facing)
        trait = TRAIT_FOR.get(profile.level)
        if profile.level not in self._setup.levels and self._setup.on_hexes:
            self._faults.add(f"{field}.level", SetupCause.SCENARIO_HAS_NO_LEVELS, Rule.HEX_GRID)
            sheet = replace(sheet, level=None)
        elif profile.level not in self._setup.levels:
            self._faults.add(f"{field}.level", SetupCause.SCENARIO_HAS_NO_WATER, Rule.TABLE_DRY)
            sheet = replace(sheet, level=None)
        elif trait is not None and not any(trait in ability.traits for ability in profile.abilities):
            self._faults.add(
                f"{field}.level", SetupCause.LEVEL_NEEDS_ABILITY, Rule.MOVE_PATH, id=sheet.id, ability=trait
            )
        match self._setup.board_kind:
            case BoardKind.HEXES:
                profile = self._on_hexes(profile, sheet.level, side, field)
            case BoardKind.TABLE:
                profile = self._on_table(profile, sheet.level, side, field)
            case BoardKind.TAPE:
                profile = self._on_tape(profile, sheet.level, side, field)
        self._figures.append(profile)
        return profile

    def _on_tape(self, profile: Profile, level: Level | None, side: Side, field: str) -> Profile:
        if profile.at is not None:
            self._faults.add(f"{field}.at", SetupCause.POINT_ON_THE_TAPE, Rule.TAPE_FACTS)
        on_deck = self._setup.at_sea and level in (None, Level.DECK)
        return replace(profile, level=Level.DECK, deck=side) if on_deck else profile

    def _on_hexes(self, profile: Profile, level: Level | None, side: Side, field: str) -> Profile:
        chart = hex_chart(self._setup, self._carriers, self._figures)
        if (at := profile.at or self._free_hex(chart, level, side)) is None:
            self._faults.add(f"{field}.at", SetupCause.NO_ROOM, Rule.HEX_GRID, id=profile.id)
        else:
            ground = chart.ground_at(at, profile.facing)
            level = level or ground.level
            profile = replace(profile, at=at, level=level, deck=ground.deck if level is Level.DECK else None)
            self._check_hex(chart, profile.id, at, level, field)
        if profile.facing not in NEIGHBOURS:
            self._faults.add(
                f"{field}.facing", SetupCause.NOT_A_HEX_FACING, Rule.HEX_GRID, facing=profile.facing
            )
        return profile

    def _check_hex(self, chart: HexChart, unit: str, at: Point, level: Level, field: str) -> None:
        add, kind = self._faults.add, self._setup.terrain_at(at)
        if not chart.holds(at):
            add(f"{field}.at", SetupCause.OFF_THE_BOARD, Rule.HEX_GRID, id=unit)
        elif kind is not None and kind.impassable:
            add(f"{field}.at", SetupCause.PLACE_IMPASSABLE, Rule.TERRAIN_MOVE, id=unit, symbol=kind.symbol)
        elif (other := chart.crowder(at, level, "")) is not None:
            add(f"{field}.at", SetupCause.PLACES_OVERLAP, Rule.HEX_GRID, id=unit, other=other)
        elif not chart.has_room(at, level, ""):
            add(f"{field}.level", SetupCause.LEVEL_NOT_THERE, Rule.HEX_SEA, id=unit, level=level)

    def _free_hex(self, chart: HexChart, level: Level | None, side: Side) -> Point | None:
        """hex.sea: a unit that names no level starts on its own deck or, once that is full, alongside."""
        hexes = self._hexes_round_the_hull(chart, side) if self._setup.at_sea else self._hexes_of_home(side)
        for at in hexes:
            ground = chart.ground_at(at, 0)
            if ground.deck is not side.enemy and chart.has_room(at, level or ground.level, ""):
                return at
        return None

    def _hexes_of_home(self, side: Side) -> list[Point]:
        # Blue's ties break the other way, so that the two sides mirror each other.
        radius, mirror = self._setup.size.radius, 1 if side is Side.RED else -1
        home = (-mirror * (radius * 7 // 10), 0)
        return sorted(
            hexes_within(radius), key=lambda at: (hex_distance(home, at), mirror * at[0], mirror * at[1])
        )

    def _hexes_round_the_hull(self, chart: HexChart, side: Side) -> Iterator[Point]:
        """The deck, clear of the catapult and its rail, and then ring after ring. Each goes from the bow."""
        hull = chart.hulls[side]
        ring, seen = set(hull.hexes) - set(hull.catapult(self._setup.house)), set(hull.hexes)
        while True:
            yield from sorted(ring, key=lambda at: (-hex_dot(local := hull.local(at), (1, 0)), local))
            ring = set(filter(chart.holds, (neighbour(at, way) for at in seen for way in NEIGHBOURS))) - seen
            if not ring:
                return
            seen |= ring

    def _on_table(self, profile: Profile, level: Level | None, side: Side, field: str) -> Profile:
        chart = table_chart(self._setup, self._carriers, self._figures)
        at = profile.at or self._free_spot(
            chart, level or (Level.DECK if self._setup.at_sea else Level.SURFACE), side
        )
        if at is None:
            self._faults.add(f"{field}.at", SetupCause.NO_ROOM, Rule.TABLE_GRID, id=profile.id)
            return profile
        ground = chart.ground_at(at, profile.facing)
        level = level or ground.level
        if not chart.holds(at):
            self._faults.add(f"{field}.at", SetupCause.OFF_THE_BOARD, Rule.TABLE_GRID, id=profile.id)
        elif level is not Level.AIR and (level is Level.DECK) != (ground.deck is not None):
            self._faults.add(
                f"{field}.level", SetupCause.LEVEL_NOT_THERE, Rule.TABLE_GRID, id=profile.id, level=level
            )
        elif (other := chart.crowder(at, level, "")) is not None:
            self._faults.add(
                f"{field}.at", SetupCause.PLACES_OVERLAP, Rule.TABLE_GRID, id=profile.id, other=other
            )
        return replace(profile, at=at, level=level, deck=ground.deck if level is Level.DECK else None)

    def _free_spot(self, chart: Chart, level: Level, side: Side) -> Point | None:
        for at in self._spots(chart.hulls[side], level) if self._setup.at_sea else self._ranks(side):
            aground = level.is_wet and chart.deck_at(at) is not None
            if chart.holds(at) and not aground and not chart.crowder(at, level, ""):
                return at
        return None

    @property
    def _pitch(self) -> int:
        return max(2 * self._setup.house.unit_spacing, 50)

    def _ranks(self, side: Side) -> Iterator[Point]:
        """table.dry: from the middle of a line three tenths of the way along, and then in lines behind it."""
        width, height = self._setup.size.width, self._setup.size.height
        pitch = max(self._pitch, min(2 * STEP, height // 9))
        across = sorted(range(-(height // 2 // pitch) * pitch, height // 2 + 1, pitch), key=abs)
        for x, y in product(range(width * 3 // 10, -1, -self._pitch), across):
            yield (x, height // 2 + y) if side is Side.RED else (width - x, height // 2 - y)

    def _spots(self, hull: Rectangle, level: Level) -> Iterator[Point]:
        """In rows from the bow: on deck but clear of the catapult and its rail, or else alongside."""
        house, pitch = self._setup.house, self._pitch
        if level is Level.DECK:
            across = range(-hull.half_width + pitch // 2, hull.half_width, pitch)
        else:
            across = range(-hull.half_width - 3 * pitch, hull.half_width + 3 * pitch + 1, pitch)
        spot_x, spot_y = house.catapult_spot
        for x, y in product(range(hull.front - pitch // 2, hull.back, -pitch), sorted(across, key=abs)):
            on_rail = x >= spot_x and abs(y - spot_y) <= house.rail_width // 2 + 2
            on_spot = squared_distance((x, y), house.catapult_spot) <= (house.catapult_radius + 2) ** 2
            if level is not Level.DECK or not (on_rail or on_spot):
                yield hull.world((x, y))
