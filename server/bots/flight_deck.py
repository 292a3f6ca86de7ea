"""Using a unit's own carrier: stepping onto the catapult, and coming home."""

from collections.abc import Iterator

from domain.geometry.plane import length
from domain.model.declarations import AutoLand, Move
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Point
from domain.rules.board.questions import position
from domain.rules.carrier.landing import APPROACH
from server.bots.outlook import Outlook
from server.bots.steering import range_of, towards


def _catapult_spot(outlook: Outlook) -> Point:
    return outlook.hull(outlook.side).world(outlook.play.house.catapult_spot)


def is_on_catapult(outlook: Outlook, unit: Unit) -> bool:
    near = length(position(unit), _catapult_spot(outlook)) <= outlook.play.house.catapult_radius
    return near and unit.deck is unit.side


def to_catapult(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    yield Move(unit.id, (_catapult_spot(outlook),), outlook.game.carriers[unit.side].facing)


def landings(outlook: Outlook, unit: Unit) -> Iterator[AutoLand]:
    for berth in _berths(outlook, unit) if unit.level is Level.AIR else ():
        yield AutoLand(unit.id, berth)


def homeward(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    """Onto the deck if it is in reach, and otherwise towards it. A flyer prefers to come in astern."""
    hull, start = outlook.hull(unit.side), position(unit)
    entry = hull.world((hull.back, 0))
    boardings = [Move(unit.id, (berth,), hull.facing, Level.DECK) for berth in _berths(outlook, unit)]
    if unit.level is Level.AIR:
        if length(start, entry) > APPROACH + range_of(outlook, unit, Level.AIR):
            yield from boardings
        yield from towards(outlook, unit, entry, Level.AIR, watching=entry, shy=True)
    else:
        yield from boardings
        yield from towards(outlook, unit, hull.nearest(start), Level.SURFACE, watching=hull.origin, shy=True)


def _berths(outlook: Outlook, unit: Unit) -> list[Point]:
    """The three nearest free places along the deck's edges and clear of the rail."""
    hull, house, start = outlook.hull(unit.side), outlook.play.house, position(unit)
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
    return sorted(free, key=lambda at: length(start, at))[:3]
