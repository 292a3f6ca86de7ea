"""What a unit moves for where there are carriers: to launch, deliver missiles, hunt, guard or resupply."""

from collections.abc import Iterator

from domain.geometry.plane import bearing, shifted
from domain.model.declarations import AutoLand, Move
from domain.model.setup.gear import Trait
from domain.model.units import Target, Unit
from domain.model.vocabulary import STEP, Level, Point
from domain.rules.board.questions import position
from domain.rules.turn.moving import steps_allowed
from server.bots import flight_deck
from server.bots.fitness import needs_resupply
from server.bots.hex_steering import towards_hex
from server.bots.outlook import Outlook
from server.bots.steering import ending_level, towards, travelling_level


def sea_moves(outlook: Outlook, unit: Unit) -> Iterator[Move | AutoLand]:
    has_moved, aboard = unit.id in outlook.play.phase.moved, unit.deck is unit.side
    if unit.is_down:
        return
    has_a_home = not outlook.game.carriers[unit.side].is_sunk
    if needs_resupply(outlook.play.setup, unit) and not unit.missiles and has_a_home:
        if has_moved:
            yield from flight_deck.landings(outlook, unit)
        elif not aboard:
            yield from flight_deck.homeward(outlook, unit)
    elif has_moved:
        return
    elif aboard:
        yield from _from_own_deck(outlook, unit)
    else:
        yield from _sortie(outlook, unit)


def _from_own_deck(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    """Flyers take off, guards stay, and the others ride for as long as the carrier is closing."""
    if unit.has(Trait.SUBSTITUTE):
        yield from keep_watch(outlook, unit)
    elif unit.has(Trait.FLIGHT):
        if not outlook.board.is_on_catapult(unit, outlook.game.carriers[unit.side]):
            yield from flight_deck.to_catapult(outlook, unit)
            yield from _sortie(outlook, unit)
    elif outlook.play.phase.sailed and _is_far_from_the_enemy(outlook, unit):
        yield from keep_watch(outlook, unit)
    else:
        yield from _sortie(outlook, unit)


def _is_far_from_the_enemy(outlook: Outlook, unit: Unit) -> bool:
    two_moves = 2 * STEP * steps_allowed(outlook.play, unit)
    gap = outlook.distance(unit, outlook.game.carriers[unit.side.enemy])
    return gap > outlook.play.house.missile.range + two_moves


def keep_watch(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    """Turn to the nearest enemy, where facing matters and it isn't well in front already."""
    nearest = min(outlook.enemies, key=lambda enemy: outlook.distance(unit, enemy), default=None)
    if nearest is not None:
        yield from _turn_to(outlook, unit, position(nearest))


def _turn_to(outlook: Outlook, unit: Unit, mark: Point) -> Iterator[Move]:
    if outlook.model.has_arcs_and_parts and not outlook.board.in_arc(unit, mark, 0, 60):
        yield Move(unit.id, (), outlook.board.bearing(position(unit), mark))


def _sortie(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    level, carrier = travelling_level(outlook, unit), outlook.game.carriers[unit.side.enemy]
    if unit.missiles:
        yield from close_with(outlook, unit, carrier, outlook.play.house.missile.range, level)
    elif outlook.board.in_melee(unit):
        yield from keep_watch(outlook, unit)
    else:
        targets: list[Target] = [*outlook.enemies, carrier]
        for target in sorted(targets, key=lambda target: outlook.distance(unit, target)):
            weapon = outlook.weapon_against(unit, target, level)
            if weapon is not None and weapon != outlook.play.house.unarmed:
                yield from close_with(outlook, unit, target, outlook.best_range(weapon), level)
                return
        yield from close_with(outlook, unit, carrier, STEP, level)


def close_with(outlook: Outlook, unit: Unit, target: Target, within: int, level: Level) -> Iterator[Move]:
    start = position(unit)
    mark = outlook.board.nearest(start, target)
    if outlook.length(start, mark) <= within and not (unit.missiles and outlook.board.in_melee(unit)):
        yield from _turn_to(outlook, unit, mark)
        return
    if outlook.play.setup.on_hexes:
        yield from towards_hex(outlook, unit, mark, within, ending_level(unit, level))
        return
    # Coming in from a little to one side keeps a wave from bunching.
    approach = bearing(mark, start) + outlook.random.randint(-30, 30)
    goal = shifted(mark, (within * 4 // 5, 0), approach)
    yield from towards(outlook, unit, goal, level, watching=mark, shy=within > STEP)
