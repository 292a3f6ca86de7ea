"""Getting a unit across the table: straight moves towards a point, the most direct first."""

from collections.abc import Iterator
from typing import Final

from domain.geometry.plane import bearing, length, passes_within, shifted
from domain.model.declarations import Move
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Point
from domain.rules.board.levels import cost_per_millimetre
from domain.rules.board.questions import position
from domain.rules.turn.moving import steps_allowed
from server.bots.outlook import Outlook

# Each is a swerve in degrees, and the share of the way to go.
_TRIES: Final = ((0, 1), (20, 1), (0, 0.7), (45, 1), (0, 0.4), (70, 1), (95, 1), (95, 0.5), (130, 0.6))
_SLACK_FOR_ROUNDING: Final = 4


def travelling_level(outlook: Outlook, unit: Unit) -> Level:
    """A unit flies if it can, and otherwise dives if it can and is in the water."""
    if unit.has(Trait.FLIGHT) and unit.level is not Level.UNDERWATER:
        return Level.AIR
    return Level.UNDERWATER if unit.has(Trait.DIVING) and outlook.board.is_in_water(unit) else Level.SURFACE


def ending_level(unit: Unit, level: Level) -> Level | None:
    """On a deck or in the water, the level is whatever the path ends on."""
    return None if level is Level.SURFACE and unit.level in (Level.SURFACE, Level.DECK) else level


def towards(
    outlook: Outlook, unit: Unit, goal: Point, level: Level, *, watching: Point, shy: bool = False
) -> Iterator[Move]:
    """It ends facing `watching`. It keeps out of mines, and if `shy`, out of melee."""
    start = position(unit)
    whole, heading = length(start, goal), bearing(start, goal)
    can_boost = unit.has(Trait.BOOSTER) and not unit.booster_spent
    boost = can_boost and whole > range_of(outlook, unit, level)
    far = min(whole, range_of(outlook, unit, level, boost=boost))
    hand = outlook.random.choice((1, -1))
    ends_at = ending_level(unit, level)
    for swerve, share in _TRIES if far > 0 else ():
        for turn in (hand * swerve, -hand * swerve) if swerve else (0,):
            end = shifted(start, (int(far * share), 0), heading + turn)
            if not _is_mined(outlook, start, end, level) and not (
                shy and _is_held(outlook, start, end, level)
            ):
                yield Move(unit.id, (end,), bearing(end, watching), ends_at, boost=boost)


def range_of(outlook: Outlook, unit: Unit, level: Level, *, boost: bool = False) -> int:
    """How many millimetres it can travel at a level, after paying to get there."""
    steps = steps_allowed(outlook.play, unit, boost=boost) - (unit.level is not level)
    return STEP * steps // cost_per_millimetre(outlook.play, unit, level) - _SLACK_FOR_ROUNDING


def _is_mined(outlook: Outlook, start: Point, end: Point, level: Level) -> bool:
    """A minefield that it starts in can't be helped."""
    radius = outlook.play.house.minefield_radius
    fields = [position(field.at) for field in outlook.game.minefields if level is not Level.AIR]
    return any(passes_within(start, end, at, radius) and length(start, at) > radius for at in fields)


def _is_held(outlook: Outlook, start: Point, end: Point, level: Level) -> bool:
    posts = [position(enemy) for enemy in outlook.enemies if enemy.level is level]
    return any(passes_within(start if length(start, at) > STEP else end, end, at, STEP) for at in posts)
