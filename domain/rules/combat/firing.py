"""Resolving a shot: the attack roll, then each victim in turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.events.combat import (
    AttackHit,
    AttackMade,
    AttackMissed,
    MinefieldLaid,
    SpSpent,
    WeaponBroken,
)
from domain.model.events.supply import ResupplyInterrupted
from domain.model.refusal import Refusal
from domain.model.rolls import Check, Modifiers, total
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Weapon
from domain.model.spot import SpotModifiers, SpotRoll
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import Condition
from domain.rules.board.choice import board_of
from domain.rules.board.questions import id_of
from domain.rules.combat.choice import model_of
from domain.rules.combat.effects import apply_effects, damage_carrier
from domain.rules.combat.shot import Shot, can_hit, misfired
from domain.rules.combat.spot import add_modifiers
from domain.rules.play import Play


def loaded_weapon(play: Play, unit: Unit, weapon_id: str, rounds: int = 1) -> Weapon:
    """fire.ammunition"""
    held = unit.weapons.get(weapon_id)
    if held is None:
        if weapon_id == play.house.unarmed.id:
            return play.house.unarmed
        raise Refusal(Rule.FIRE_AMMUNITION, Cause.NO_SUCH_WEAPON, unit=unit.id, weapon=weapon_id)
    if held.purged:
        raise Refusal(Rule.GEAR_PURGE, Cause.WAS_PURGED, unit=unit.id, gear=weapon_id)
    if held.broken:
        raise Refusal(Rule.DAMAGE_WEAPON, Cause.WEAPON_IS_BROKEN, unit=unit.id, weapon=weapon_id)
    if held.rounds is not None and held.rounds < rounds:
        raise Refusal(
            Rule.FIRE_AMMUNITION, Cause.OUT_OF_ROUNDS, unit=unit.id, weapon=weapon_id, left=held.rounds
        )
    return held.sheet


def spend_sp(play: Play, unit: Unit, amount: int, rule: Rule) -> None:
    if unit.sp < amount:
        raise Refusal(rule, Cause.NOT_ENOUGH_SP, unit=unit.id, needed=amount, left=unit.sp)
    if amount:
        play.emit(SpSpent(unit.id, amount, unit.sp - amount))


def fire(play: Play, shot: Shot, weapon: Weapon, rule: Rule) -> None:
    """Spend a round, hit or miss, and resolve the shot."""
    held = play.game.units[shot.attacker.id].weapons.get(weapon.id)
    ammo = None if held is None or held.ammo is None else held.ammo - 1
    energy = None if held is None or held.energy is None else held.energy - 1
    targets = tuple([victim.id for victim in shot.victims])
    play.emit(AttackMade(shot.attacker.id, weapon.id, rule, targets, shot.at, ammo, energy))
    resolve(play, shot)


def attack_target(play: Play, shot: Shot) -> Modifiers:
    """attack.spread: one roll against several marks needs the hardest of their numbers."""
    board, model = board_of(play), model_of(play)
    bands = model.bands(shot.strike)
    numbers = [
        model.attack_target(shot, mark, board.distance(shot.attacker, mark, bands)) for mark in shot.marks
    ]
    return min(numbers, key=total)


def takes_a_roll(shot: Shot) -> bool:
    """Nothing is rolled where nothing could come of it: for a mine, or for a trick played on a carrier."""
    harmable = any(isinstance(victim, Unit) or not shot.strike.harmless for victim in shot.victims)
    return shot.strike.needs_roll and harmable


def with_modifiers(
    play: Play, spots: SpotModifiers, *shots: Shot, answering: Iterable[str] = ()
) -> list[Shot]:
    """referee.modifier: those who are `answering` will return fire within the same declaration."""
    if not spots:
        return list(shots)
    rolled = [shot for shot in shots if takes_a_roll(shot)]
    rolls = [(SpotRoll.ATTACK, id_of(mark)) for shot in rolled for mark in shot.marks]
    if model_of(play).has_evasion:
        rolls += [(SpotRoll.EVASION, v.id) for shot in rolled for v in shot.victims if isinstance(v, Unit)]
    add_modifiers(play, spots, [*rolls, *((SpotRoll.COUNTER, unit) for unit in answering)])
    return [replace(shot, spots=spots) for shot in shots]


def resolve(play: Play, shot: Shot) -> None:
    if shot.strike.melee and play.behaviours.melee_attack_interrupts_resupply:
        _interrupt_resupply(play, shot)
    if takes_a_roll(shot):
        _roll_to_hit(play, shot)
    else:
        for victim in shot.victims:
            apply_effects(play, shot.strike.effects, victim.id, shot.attacker)
    if shot.strike.lays_mines:
        play.emit(MinefieldLaid(shot.attacker.side, board_of(play).water_near(shot.at)))


def _interrupt_resupply(play: Play, shot: Shot) -> None:
    """resupply.interrupted: from any level, hit or miss."""
    for victim in shot.victims:
        if isinstance(victim, Unit) and Condition.RESUPPLYING in play.game.units[victim.id].conditions:
            play.emit(ResupplyInterrupted(victim.id, in_melee=True))


def _roll_to_hit(play: Play, shot: Shot) -> None:
    model, attacker, strike = model_of(play), shot.attacker, shot.strike
    attack = play.check(model.attack_rule, model.attack_dice, attacker, attack_target(play, shot))
    if misfired(strike, attack) and isinstance(strike, Weapon) and strike.id in attacker.weapons:
        play.emit(WeaponBroken(attacker.id, strike.id, Rule.RESUPPLY_EXCLUDED))
    if not can_hit(strike, attack):
        play.emit(AttackMissed(attacker.id, model.attack_rule))
        return
    for victim in shot.victims:
        if isinstance(victim, Carrier):
            _hit_carrier(play, shot, attack, victim)
        elif not model.attack_unit(shot, attack, play.game.units[victim.id]):
            continue
        apply_effects(play, strike.effects, victim.id, attacker)


def _hit_carrier(play: Play, shot: Shot, attack: Check, carrier: Carrier) -> None:
    """carrier.defence"""
    if shot.strike.harmless:
        return
    damage = model_of(play).damage_to_carrier(shot, attack)
    play.emit(AttackHit(shot.attacker.id, carrier.id, Rule.CARRIER_DEFENCE, total(damage), damage))
    damage_carrier(play, carrier.side, total(damage), Rule.CARRIER_DEFENCE, shot.attacker.id)
