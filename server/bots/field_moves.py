"""Moving on a table with no carriers: towards the nearest enemy that a unit can hurt."""

from collections.abc import Iterator

from domain.model.declarations import Move
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import Level
from server.bots.outlook import Outlook
from server.bots.sea_moves import close_with, keep_watch


def field_moves(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    if unit.is_down or unit.id in outlook.play.phase.moved:
        return
    if outlook.board.in_melee(unit):
        yield from keep_watch(outlook, unit)
        return
    levels = (Level.AIR, Level.SURFACE) if unit.has(Trait.FLIGHT) else (Level.SURFACE,)
    for enemy in sorted(outlook.enemies, key=lambda enemy: outlook.distance(unit, enemy)):
        armed = [(gun, level) for level in levels if (gun := outlook.weapon_against(unit, enemy, level))]
        if armed:
            # A flyer stays up unless it has a better weapon for the ground.
            weapon, level = max(armed, key=lambda each: outlook.punch(each[0]))
            yield from close_with(outlook, unit, enemy, outlook.best_range(weapon), level)
            return
