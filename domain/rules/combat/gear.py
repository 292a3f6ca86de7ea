"""Giving up gear: handing a weapon over (resupply.handed-over), and purging (gear.purge)."""

from domain.model.causes import Cause
from domain.model.declarations import HandOver, Purge
from domain.model.events.movement import UnitPlaced
from domain.model.events.supply import GearPurged, WeaponHandedOver
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait, unused_id
from domain.model.vocabulary import STEP, TORSO, Level
from domain.rules.board.choice import board_of
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_act, in_its_phase


def hand_over(play: Play, declaration: HandOver) -> None:
    """A missile is not among a unit's weapons, so it can't be named here."""
    rule, giver = Rule.RESUPPLY_HANDED_OVER, free_to_act(play, declaration.unit)
    taker = play.unit(declaration.to)
    held = giver.weapons.get(declaration.weapon)
    if held is None or not held.works:
        raise Refusal(rule, Cause.NO_SUCH_WEAPON, unit=giver.id, weapon=declaration.weapon)
    if taker.side is not giver.side or taker.id == giver.id:
        raise Refusal(rule, Cause.NOT_A_FRIEND, unit=giver.id, target=taker.id)
    board_of(play).require_within(rule, giver, taker, STEP * play.house.hand_over_steps)
    mount = taker.parts.get(held.sheet.part)
    part = held.sheet.part if mount is not None and not mount.wrecked else TORSO
    held_as = unused_id(declaration.weapon, {*taker.weapons, *taker.abilities})
    play.emit(WeaponHandedOver(giver.id, declaration.weapon, taker.id, held_as, part))


def purge(play: Play, declaration: Purge) -> None:
    unit, gear = in_its_phase(play, declaration.unit), declaration.gear
    ability = unit.abilities.get(gear)
    held = unit.weapons.get(gear) or (ability if ability is not None and ability.sheet.gear else None)
    if held is None:
        raise Refusal(Rule.GEAR_PURGE, Cause.NOT_GEAR, unit=unit.id, gear=gear)
    if held.purged:
        raise Refusal(Rule.GEAR_PURGE, Cause.WAS_PURGED, unit=unit.id, gear=gear)
    play.emit(GearPurged(unit.id, gear))
    if unit.level is Level.AIR and unit.has(Trait.FLIGHT) and not play.unit(unit.id).has(Trait.FLIGHT):
        play.emit(UnitPlaced(unit.id, board_of(play).below(unit), Rule.GEAR_PURGE))
