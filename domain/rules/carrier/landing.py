"""The automatic landing. The other two ways onto a deck, land.vertical and land.board, are moves."""

from typing import Final

from domain.model.causes import Cause
from domain.model.declarations import AutoLand
from domain.model.events.movement import UnitLanded
from domain.model.refusal import Refusal
from domain.model.rolls import Factor, terms
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Condition, Level
from domain.rules.board.choice import sea_of
from domain.rules.carrier.sail import afloat
from domain.rules.combat.conditions import impose
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_move

APPROACH: Final = 4 * STEP


def auto_land(play: Play, declaration: AutoLand) -> None:
    """land.auto"""
    sea, unit = sea_of(play), free_to_move(play, declaration.unit)
    carrier = afloat(play, unit.side)
    if unit.level is not Level.AIR:
        raise Refusal(Rule.LAND_AUTO, Cause.NOT_AIRBORNE, unit=unit.id)
    if sea.in_melee(unit):
        play.forbid(Rule.MELEE_ZONE, Cause.IN_MELEE, unit=unit.id)
    distance = sea.to_landing_entry(unit, carrier)
    if not distance.is_within(APPROACH):
        length = distance.millimetres
        play.forbid(Rule.LAND_AUTO, Cause.FAR_FROM_THE_ENTRY, unit=unit.id, length=length, limit=APPROACH)
    spot = sea.landing_spot(unit, carrier, declaration.at)

    if _ditches(play, unit):
        play.emit(UnitLanded(unit.id, sea.ditching_spot(unit, spot), ditched=True))
        impose(play, unit.id, Condition.STUNNED, Rule.LAND_CLUMSY)
    else:
        play.emit(UnitLanded(unit.id, spot))
        sea.keep_melee(unit.id, sea.foes_on_landing())


def _ditches(play: Play, unit: Unit) -> bool:
    """land.clumsy"""
    if not unit.has(Trait.CLUMSY):
        return False
    return not play.check(Rule.LAND_CLUMSY, 1, unit, terms((Factor.BASE, 5))).succeeded
