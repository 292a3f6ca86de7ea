"""Where the carriers start: checking the berths that a set-up gives, and finding those that it leaves out."""

from collections.abc import Mapping
from typing import Final, Protocol

from domain.geometry.chart import Chart, Figure, hull_at
from domain.geometry.hex_chart import HexChart
from domain.geometry.hex_hull import hex_hull_at
from domain.geometry.hexes import NEIGHBOURS
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import Berth, CarrierProfile, Setup
from domain.model.vocabulary import Point, Side

HOME_FACING: Final = {Side.RED: 0, Side.BLUE: 180}


class Moored(Protocol):
    """A carrier, whether in a game or still in a set-up."""

    @property
    def at(self) -> Point | None: ...
    @property
    def facing(self) -> int: ...


def berth_carriers(
    setup: Setup, berths: dict[Side, Berth], faults: SetupFaults
) -> dict[Side, CarrierProfile]:
    """Unless the sheet says otherwise, the carriers face each other from the two ends of the board."""
    if not setup.at_sea:
        if berths:
            faults.add("carriers", SetupCause.SCENARIO_HAS_NO_CARRIERS)
        return {}
    carriers = {side: _berthed(setup, side, berths.get(side, Berth()), faults) for side in Side}
    if setup.board_kind is BoardKind.TAPE:
        return carriers
    if not setup.on_hexes:
        _check_hulls(table_chart(setup, carriers, []), faults)
    elif setup.size.radius < (least := 2 * _inset(setup)) and not any(berth.at for berth in berths.values()):
        faults.add("board.radius", SetupCause.BOARD_TOO_SMALL, Rule.HEX_HULL, least=least)
    else:
        _check_hex_hulls(hex_chart(setup, carriers, []), faults)
    if not hull_at((0, 0), 0, setup.house).contains(setup.house.catapult_spot):
        faults.add("house.catapult_spot", SetupCause.CATAPULT_OFF_THE_DECK, Rule.CARRIER_HULL)
    return carriers


def _berthed(setup: Setup, side: Side, berth: Berth, faults: SetupFaults) -> CarrierProfile:
    at, facing = berth.at, HOME_FACING[side] if berth.facing is None else berth.facing
    if setup.on_hexes and facing not in NEIGHBOURS:
        faults.add(f"carriers.{side}.facing", SetupCause.NOT_A_HEX_FACING, Rule.HEX_HULL, facing=facing)
        facing = HOME_FACING[side]
    if setup.board_kind is not BoardKind.TAPE:
        at = at or _usual_berth(setup, side)
    elif at is not None:
        faults.add(f"carriers.{side}.at", SetupCause.POINT_ON_THE_TAPE, Rule.TAPE_FACTS)
    return CarrierProfile(setup.house.carrier_hp, at, facing)


def _usual_berth(setup: Setup, side: Side) -> Point:
    inset, size = _inset(setup), setup.size
    if setup.on_hexes:
        return inset - size.radius if side is Side.RED else size.radius - inset, 0
    return inset if side is Side.RED else size.width - inset, size.height // 2


def _inset(setup: Setup) -> int:
    """From the board's end to a hull's centre, with room to turn."""
    if setup.on_hexes:
        return hex_hull_at((0, 0), 0, setup.house).half_length + 1
    return setup.house.hull_length // 2 + setup.house.hull_width // 2


def _check_hulls(chart: Chart, faults: SetupFaults) -> None:
    for side, hull in chart.hulls.items():
        if not all(chart.holds(corner) for corner in hull.corners):
            _off_the_board(side, faults)
    if chart.hulls[Side.RED].meets(chart.hulls[Side.BLUE]):
        _overlap(faults)


def _check_hex_hulls(chart: HexChart, faults: SetupFaults) -> None:
    for side, hull in chart.hulls.items():
        if not all(map(chart.holds, hull.hexes)):
            _off_the_board(side, faults)
        elif islands := sorted(filter(chart.is_island, hull.hexes)):
            field, (x, y) = f"carriers.{side}.at", islands[0]
            faults.add(field, SetupCause.BERTH_AGROUND, Rule.TERRAIN_ISLANDS, id=side.carrier_id, x=x, y=y)
    if chart.hulls[Side.RED].hexes & chart.hulls[Side.BLUE].hexes:
        _overlap(faults)


def _off_the_board(side: Side, faults: SetupFaults) -> None:
    faults.add(f"carriers.{side}.at", SetupCause.OFF_THE_BOARD, Rule.CARRIER_HULL, id=side.carrier_id)


def _overlap(faults: SetupFaults) -> None:
    red, blue = Side.RED.carrier_id, Side.BLUE.carrier_id
    faults.add("carriers.blue.at", SetupCause.PLACES_OVERLAP, Rule.CARRIER_HULL, id=blue, other=red)


def table_chart(setup: Setup, carriers: Mapping[Side, Moored], figures: list[Figure]) -> Chart:
    hulls = {side: hull_at(c.at or (0, 0), c.facing, setup.house) for side, c in carriers.items()}
    return Chart(setup.size, setup.house.unit_spacing, hulls, figures)


def hex_chart(setup: Setup, carriers: Mapping[Side, Moored], figures: list[Figure]) -> HexChart:
    hulls = {side: hex_hull_at(c.at or (0, 0), c.facing, setup.house) for side, c in carriers.items()}
    return HexChart(setup, hulls, figures)
