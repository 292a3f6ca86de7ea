"""Changing level in a move, and what water costs: the parts of a move that need no coordinates."""

from msgspec import Struct

from domain.model.causes import Cause
from domain.model.declarations import Move
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import TRAIT_FOR, Trait
from domain.model.setup.units import LARGEST_SCALE
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level
from domain.rules.play import Play

_LACKING = {Level.AIR: Cause.CANNOT_FLY, Level.UNDERWATER: Cause.CANNOT_DIVE}
# The levels that a unit can come from, or go on to, when it travels at each.
_ADJOINING = {
    Level.AIR: (Level.AIR, Level.SURFACE, Level.DECK),
    Level.UNDERWATER: (Level.UNDERWATER, Level.SURFACE),
}


class Course(Struct, frozen=True):
    """`through` is air or underwater, or None for a move over water and decks."""

    through: Level | None
    end: Level | None
    cost: int


def course_of(play: Play, unit: Unit, move: Move, end: Level | None) -> Course:
    """move.path: a unit takes off or dives first, and lands or surfaces last, for a step each."""
    levels = (Level(move.via) if move.via else None, unit.level, end)
    require_levels(play, *levels)
    through = next((level for level in levels if level in _ADJOINING), None)
    if through is None:
        return Course(None, end, 0)
    end = end or (through if move.via is None or unit.level is through else None)
    for level in (unit.level, end):
        if level is not None and level not in _ADJOINING[through]:
            raise Refusal(Rule.MOVE_PATH, Cause.LEVELS_APART, unit=unit.id, level=level, through=through)
    require_able(play, unit, through)
    return Course(through, end, cost_of_levels(play, (unit.level is not through) + (end is not through)))


def require_levels(play: Play, *levels: Level | None) -> None:
    """hex.grid, table.dry"""
    if all(level is None or level in play.setup.levels for level in levels):
        return
    if play.setup.on_hexes:
        raise Refusal(Rule.HEX_GRID, Cause.NO_LEVELS)
    raise Refusal(Rule.TABLE_DRY, Cause.DRY_LAND)


def cost_of_levels(play: Play, changes: int) -> int:
    """move.path, land.board: what so many changes of level cost, in millimetres."""
    return STEP * play.house.level_steps * changes


def require_able(play: Play, unit: Unit, level: Level) -> None:
    """move.path: flying and diving need the ability."""
    if level in TRAIT_FOR and level is not unit.level:
        trait, lacking = TRAIT_FOR[level], _LACKING[level]
        if not unit.has(trait):
            play.forbid(Rule.MOVE_PATH, lacking, unit=unit.id)


def rides_high(unit: Unit) -> bool:
    """water.slows: water neither slows nor covers a vehicle or a 60 cm doll."""
    return unit.profile.scale == LARGEST_SCALE or unit.has(Trait.VEHICLE)


def has_half_cover(unit: Unit) -> bool:
    """water.slows"""
    return unit.level is Level.SURFACE and not rides_high(unit)


def cost_per_millimetre(play: Play, unit: Unit, level: Level) -> int:
    """water.slows"""
    wet = play.setup.at_sea and level.is_wet
    return play.house.water_cost if wet and not rides_high(unit) and not unit.has(Trait.SWIMMING) else 1
