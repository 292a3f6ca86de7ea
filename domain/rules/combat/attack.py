"""The `attack` declaration: a weapon fired once, or twice with Wide View."""

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.declarations import Attack
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait, Weapon
from domain.model.setup.scenario import CombatKind
from domain.model.units import Unit
from domain.rules.combat.counter import answering_at_once, offer_counter_fire
from domain.rules.combat.firing import fire, loaded_weapon, spend_sp, with_modifiers
from domain.rules.combat.reach import line_up
from domain.rules.combat.shot import Shot
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_act


def attack(play: Play, declaration: Attack) -> None:
    weapon, (first, *others) = planned_attack(play, declaration)
    fire(play, first, weapon, Rule.TURN_ATTACKS)
    shot_at = list(first.victims)
    for planned in others:
        if (second := _still_possible(play, planned, weapon)) is not None:
            fire(play, second, weapon, Rule.CARRIER_TARGET)
            shot_at += second.victims
    if not weapon.melee:
        offer_counter_fire(play, declaration.unit, [victim.id for victim in shot_at], declaration.modifiers)


def planned_attack(play: Play, declaration: Attack) -> tuple[Weapon, list[Shot]]:
    """Every check, and the shots that the declaration comes to."""
    several_attacks = play.setup.combat is CombatKind.OPPOSED
    unit = free_to_act(play, declaration.unit, attacking=several_attacks)
    weapon = loaded_weapon(play, unit, declaration.weapon, rounds=2 if declaration.wide_view else 1)
    if several_attacks:
        _require_attack_left(play, unit, weapon)
    targets, at, aim = declaration.named_targets, declaration.at, declaration.aim
    if declaration.wide_view:
        # carrier.target
        if not unit.has(Trait.WIDE_VIEW):
            raise Refusal(Rule.CARRIER_TARGET, Cause.NO_WIDE_VIEW, unit=unit.id)
        if len(targets) != 2 or weapon.aims_at_point:
            raise Refusal(Rule.CARRIER_TARGET, Cause.WIDE_VIEW_TARGETS)
        shots = [line_up(play, unit, weapon, (target,), at, aim) for target in targets]
        spend_sp(play, unit, play.house.wide_view_sp, Rule.CARRIER_TARGET)
    else:
        shots = [line_up(play, unit, weapon, targets, at, aim)]
    answering = answering_at_once(play, unit, shots)
    return weapon, with_modifiers(play, declaration.modifiers, *shots, answering=answering)


def _require_attack_left(play: Play, unit: Unit, weapon: Weapon) -> None:
    """turn.attacks"""
    fired = play.phase.fired.get(unit.id, ())
    if len(fired) >= unit.profile.attacks:
        play.forbid(Rule.TURN_ATTACKS, Cause.NO_ATTACKS_LEFT, unit=unit.id, attacks=unit.profile.attacks)
    if weapon.id in fired:
        play.forbid(Rule.TURN_ATTACKS, Cause.WEAPON_ALREADY_FIRED, unit=unit.id, weapon=weapon.id)


def _still_possible(play: Play, shot: Shot, weapon: Weapon) -> Shot | None:
    """Wide View's second shot, as the first has left things. It is lost if its weapon or its mark is gone."""
    attacker = play.game.units[shot.attacker.id]
    held = attacker.weapons.get(weapon.id)
    marks = [mark.id for mark in shot.victims if mark in shot.marks]
    if attacker.out or (held is not None and held.broken) or any(play.is_out(mark) for mark in marks):
        return None
    victims = tuple([play.target(victim.id) for victim in shot.victims if not play.is_out(victim.id)])
    return replace(
        shot, attacker=attacker, marks=tuple([play.target(mark) for mark in marks]), victims=victims
    )
