"""Using a unit's own carrier: stepping onto the catapult, and coming home."""

from collections.abc import Iterator

from domain.board.geometry import bearing, length
from domain.board.questions import position
from domain.declarations import AutoLand, Move
from domain.units import Unit
from domain.vocabulary import STEP, Level, Point
from server.bots.helm import hull_of
from server.bots.outlook import Outlook
from server.bots.steering import towards


def catapult_spot(outlook: Outlook) -> Point:
    return hull_of(outlook, outlook.side).world(outlook.play.house.catapult_spot)


def is_on_catapult(outlook: Outlook, unit: Unit) -> bool:
    near = length(position(unit), catapult_spot(outlook)) <= outlook.play.house.catapult_radius
    return near and unit.deck is unit.side


def to_catapult(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    yield Move(unit.id, (catapult_spot(outlook),), outlook.game.carriers[unit.side].facing)


def landings(outlook: Outlook, unit: Unit) -> Iterator[AutoLand]:
    for berth in _berths(outlook, unit)[:3] if unit.level is Level.AIR else ():
        yield AutoLand(unit.id, berth)


def homeward(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    """Onto the deck if it is in reach, and otherwise towards it."""
    hull, start = hull_of(outlook, unit.side), position(unit)
    if unit.level is not Level.UNDERWATER:
        for berth in _berths(outlook, unit)[:3]:
            yield Move(unit.id, (berth,), hull.facing, Level.DECK)
    if unit.level is Level.AIR:
        entry = hull.world((hull.back, 0))
        yield from towards(outlook, unit, entry, Level.AIR, watching=entry, shy=True)
    else:
        edge = hull.nearest(start)
        yield from towards(outlook, unit, edge, Level.SURFACE, watching=hull.origin, shy=True)
        if unit.level is Level.UNDERWATER:
            yield Move(unit.id, (), bearing(start, edge), Level.SURFACE)


def _berths(outlook: Outlook, unit: Unit) -> list[Point]:
    """Free places along the deck's edges and clear of the rail, the nearest first."""
    hull, house, start = hull_of(outlook, unit.side), outlook.play.house, position(unit)
    edge, (spot_x, spot_y) = hull.half_width - 10, house.catapult_spot
    clear = house.rail_width // 2 + house.catapult_radius
    places = [
        hull.world((x, y))
        for x in range(hull.back + 10, hull.front, STEP // 2)
        for y in (-edge, edge)
        if x < spot_x - clear or abs(y - spot_y) > clear
    ]
    aboard = [position(other) for other in outlook.game.standing() if other.deck is unit.side]
    free = [at for at in places if all(length(at, other) >= house.unit_spacing for other in aboard)]
    return sorted(free, key=lambda at: length(start, at))
