"""Resupply on a unit's own deck."""

from domain.model.causes import Cause
from domain.model.declarations import Resupply
from domain.model.events.combat import ConditionEnded
from domain.model.events.supply import Refill, ResupplyCompleted, ResupplyInterrupted, ResupplyStarted
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Unit
from domain.model.vocabulary import Condition, Side
from domain.rules.board.choice import board_of
from domain.rules.carrier.sail import afloat
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_act


def resupply(play: Play, declaration: Resupply) -> None:
    """resupply.declare"""
    unit = free_to_act(play, declaration.unit)
    afloat(play, unit.side)
    if unit.deck is not unit.side:
        raise Refusal(Rule.RESUPPLY_DECLARE, Cause.NOT_ABOARD, unit=unit.id)
    if board_of(play).in_melee(unit):
        raise Refusal(Rule.RESUPPLY_DECLARE, Cause.IN_MELEE, unit=unit.id)
    play.emit(ResupplyStarted(unit.id))


def interrupt_resupply(play: Play) -> None:
    """resupply.interrupted: asked after everything that can move a unit."""
    for unit in _resupplying(play):
        in_melee = board_of(play).in_melee(unit)
        if in_melee or unit.deck is not unit.side:
            play.emit(ResupplyInterrupted(unit.id, in_melee))


def complete_resupply(play: Play, side: Side) -> None:
    for unit in _resupplying(play):
        if unit.side is side and play.game.carriers[side].is_sunk:
            play.emit(ConditionEnded(unit.id, Condition.RESUPPLYING, Rule.VICTORY_SUNK))
        elif unit.side is side:
            play.emit(_made_whole(unit))


def _resupplying(play: Play) -> list[Unit]:
    resupplying = Condition.RESUPPLYING
    return [unit for unit in play.game.units.values() if resupplying in unit.conditions and not unit.out]


def _made_whole(unit: Unit) -> ResupplyCompleted:
    """resupply.complete. What this leaves out is resupply.excluded."""
    return ResupplyCompleted(
        unit.id,
        hp=unit.profile.hp,
        armor={part: sheet.armor for part, sheet in unit.profile.parts.items()},
        weapons={
            key: Refill(held.sheet.weight, held.sheet.ammo, held.sheet.energy)
            for key, held in unit.weapons.items()
            if held.works
        },
    )
