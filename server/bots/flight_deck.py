"""Using a unit's own carrier: stepping onto the catapult, and coming home."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.geometry.hex_hull import HexHull
from domain.geometry.rectangle import Rectangle
from domain.model.declarations import AutoLand, Move
from domain.model.setup.house import House
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Point
from domain.rules.board.questions import position
from domain.rules.carrier.landing import APPROACH
from server.bots.hex_steering import onto_hex, towards_hex
from server.bots.outlook import Outlook
from server.bots.steering import ending_level, range_of, towards


def to_catapult(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    carrier = outlook.game.carriers[unit.side]
    yield from _onto(
        outlook, unit, Move(unit.id, facing=carrier.facing), outlook.board.catapult_spot(carrier)
    )


def _onto(outlook: Outlook, unit: Unit, move: Move, at: Point) -> Iterator[Move]:
    if outlook.play.setup.on_hexes:
        yield from onto_hex(outlook, unit, move, at)
    else:
        yield replace(move, path=(at,))


def landings(outlook: Outlook, unit: Unit) -> Iterator[AutoLand]:
    for berth in _berths(outlook, unit) if unit.level is Level.AIR else ():
        yield AutoLand(unit.id, berth)


def homeward(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    """Onto the deck if it is in reach, and otherwise towards it. A flyer prefers to come in astern."""
    hull, start = outlook.hull(unit.side), position(unit)
    aboard, flies = Move(unit.id, facing=hull.facing, level=Level.DECK), unit.level is Level.AIR
    is_beyond_the_entry = outlook.length(start, hull.stern) > APPROACH + range_of(outlook, unit, Level.AIR)
    if unit.level is not Level.UNDERWATER and (is_beyond_the_entry or not flies):
        for berth in _berths(outlook, unit):
            yield from _onto(outlook, unit, aboard, berth)
    goal, level = (hull.stern, Level.AIR) if flies else (hull.nearest(start), Level.SURFACE)
    if outlook.play.setup.on_hexes:
        yield from towards_hex(outlook, unit, goal, 0, ending_level(unit, level))
    else:
        yield from towards(outlook, unit, goal, level, watching=goal if flies else hull.origin, shy=True)


def _berths(outlook: Outlook, unit: Unit) -> list[Point]:
    """The three nearest free places on deck that are clear of the rail."""
    hull, house, chart = outlook.hull(unit.side), outlook.play.house, outlook.board.chart
    places = (
        sorted(hull.hexes - {*hull.catapult(house)}) if isinstance(hull, HexHull) else _edges(hull, house)
    )
    free = [at for at in places if not chart.crowder(at, Level.DECK, unit.id)]
    return sorted(free, key=lambda at: outlook.length(position(unit), at))[:3]


def _edges(hull: Rectangle, house: House) -> list[Point]:
    edge, (spot_x, spot_y) = hull.half_width - 10, house.catapult_spot
    clear = house.rail_width // 2 + house.catapult_radius
    return [
        hull.world((x, y))
        for x in range(hull.back + 10, hull.front, STEP // 2)
        for y in (-edge, edge)
        if x < spot_x - clear or abs(y - spot_y) > clear
    ]
