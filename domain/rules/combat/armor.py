"""Opposed combat after a hit, in the rulebook's order: location, critical, armour, wreck check and core."""

from math import prod
from typing import assert_never

from msgspec import Struct

from domain.model.declarations import Aim
from domain.model.events.combat import (
    ArmorDamaged,
    DamageMultiplied,
    DamageStopped,
    NothingSuffered,
    PartStruck,
    PartWrecked,
    PenaltyApplied,
    ResultReferred,
    UnitKnockedOut,
    WeaponBroken,
    WeaponDamaged,
)
from domain.model.events.movement import UnitPlaced
from domain.model.rolls import Factor, limited, terms
from domain.model.rule_ids import Rule
from domain.model.setup.tables import Outcome, OutcomeTable, TableResult, TableResults, dice_for
from domain.model.units import Unit
from domain.model.vocabulary import TORSO, Condition, Level, PartId, Penalty
from domain.rules.board.choice import board_of
from domain.rules.combat.conditions import impose
from domain.rules.play import Play


class Blow(Struct, frozen=True):
    """Damage on its way into one part. A critical either `destroys`, or brings results from its table."""

    unit: str
    part: PartId
    damage: int
    source: str | None
    destroys: bool = False
    critical: TableResults = ()


def or_torso(unit: Unit, part: PartId) -> PartId:
    """A part that a unit lacks is its torso."""
    return part if part in unit.parts else TORSO


def aimed_part(unit: Unit, aim: Aim) -> PartId:
    return aim.part or or_torso(unit, unit.weapons[aim.weapon or ""].sheet.part)


def take_hit(play: Play, unit: Unit, damage: int, source: str | None, aim: Aim | None) -> None:
    roller = unit if source is None else play.game.units[source]
    located, is_critical = _hit_location(play, roller, unit, aim)
    part = or_torso(unit, located)
    weapon = aim.weapon if aim and aim.weapon and _hits_weapon(play, roller) else None
    wrecked = unit.parts[part].wrecked
    is_critical = is_critical and not wrecked
    play.emit(PartStruck(unit.id, part, weapon, is_critical, wrecked, None if located == part else located))

    destroys = is_critical and aim is not None and play.setup.options.aimed_critical == "destroy"
    rolls_table = is_critical and not destroys
    critical = _roll_on(play, play.setup.tables.critical, Rule.CRITICAL_ROLL, roller) if rolls_table else ()
    blow = Blow(unit.id, part, damage, source, destroys, critical)
    if weapon is None:
        damage_part(play, blow)
    else:
        _damage_weapon(play, blow, weapon)


def _hit_location(play: Play, roller: Unit, unit: Unit, aim: Aim | None) -> tuple[PartId, bool]:
    """hit.location"""
    rolled = play.roll(Rule.HIT_LOCATION, 2, roller.side, roller.id)
    if aim is not None:
        return aimed_part(unit, aim), rolled == 12
    row = next(row for row in play.setup.location_table(unit.profile) if rolled in row.rolls)
    return row.part, row.critical


def _hits_weapon(play: Play, roller: Unit) -> bool:
    """hit.weapon"""
    return play.roll(Rule.HIT_WEAPON, 1, roller.side, roller.id) % 2 == 1


def _roll_on(play: Play, table: OutcomeTable, rule: Rule, roller: Unit) -> TableResults:
    rolled = play.roll(rule, dice_for(table), roller.side, roller.id)
    return next(row.results for row in table if rolled in row.rolls)


def damage_part(play: Play, blow: Blow) -> None:
    """damage.wrecked-part, damage.armor, critical.aimed"""
    unit = play.game.units[blow.unit]
    protection = unit.profile.parts[blow.part].protection
    if unit.parts[blow.part].wrecked:
        _wreck_check(play, Blow(unit.id, TORSO, blow.damage, blow.source), blow.damage)
    elif blow.damage <= protection:
        play.emit(DamageStopped(unit.id, blow.part, protection))
    else:
        pierce(play, blow, protection, Rule.DAMAGE_ARMOR)


def pierce(play: Play, blow: Blow, protection: int, rule: Rule) -> None:
    """damage.armor, wreck.damage: what got past the protection comes off the armour."""
    penetrating = _multiplied(play, blow, blow.damage - protection, protection)
    if penetrating != blow.damage - protection:
        protection = 0  # The multiplying has told of it.
    armor = play.game.units[blow.unit].parts[blow.part].armor - penetrating
    play.emit(ArmorDamaged(blow.unit, blow.part, penetrating, max(0, armor), rule, blow.source, protection))
    if blow.destroys:
        wreck(play, blow, Rule.CRITICAL_AIMED)
        return
    _suffer(play, blow, blow.critical, Rule.CRITICAL_ROLL)
    if armor < 0 and not any(result.outcome is Outcome.KNOCK_OUT for result in blow.critical):
        overflow_only = play.setup.options.wreck_check_damage == "overflow"
        _wreck_check(play, blow, -armor if overflow_only else penetrating)


def _multiplied(play: Play, blow: Blow, damage: int, protection: int) -> int:
    """table.results: `damage` is what got past the protection."""
    times = prod(result.amount for result in blow.critical if result.outcome is Outcome.MULTIPLY)
    if times > 1 and damage:
        rule = Rule.TABLE_RESULTS
        play.emit(DamageMultiplied(blow.unit, blow.part, damage, times, damage * times, rule, protection))
    return damage * times


def _damage_weapon(play: Play, blow: Blow, weapon: str) -> None:
    """damage.weapon"""
    held = play.game.units[blow.unit].weapons[weapon]
    damage = _multiplied(play, blow, blow.damage, 0)
    armor = held.armor - damage
    play.emit(WeaponDamaged(blow.unit, weapon, damage, max(0, armor), blow.source))
    if damage == 0:
        return
    if held.works and (blow.destroys or armor < 0):
        rule = Rule.CRITICAL_AIMED if blow.destroys else Rule.DAMAGE_WEAPON
        play.emit(WeaponBroken(blow.unit, weapon, rule))
    _suffer(play, blow, blow.critical, Rule.CRITICAL_ROLL)


def _wreck_check(play: Play, blow: Blow, damage: int) -> None:
    """wreck.check, core.roll"""
    unit = play.game.units[blow.unit]
    core = unit.profile.parts[blow.part].core
    target = limited(terms((Factor.CORE, core), (Factor.DAMAGE, -damage)), least=5)
    if play.check(Rule.WRECK_CHECK, 2, unit, target).succeeded:
        table = play.setup.tables.core(play.setup.part_of(unit.profile, blow.part).core_table)
        _suffer(play, blow, _roll_on(play, table, Rule.CORE_ROLL, unit), Rule.CORE_ROLL)
    else:
        wreck(play, blow, Rule.WRECK_CHECK)


def wreck(play: Play, blow: Blow, rule: Rule) -> None:
    """wreck.effect, body.parts"""
    play.emit(PartWrecked(blow.unit, blow.part, rule))
    for weapon in _working_weapons(play, blow):
        play.emit(WeaponBroken(blow.unit, weapon, Rule.WRECK_EFFECT))
    part = play.setup.part_of(play.game.units[blow.unit].profile, blow.part)
    _suffer(play, blow, part.wrecked, Rule.WRECK_EFFECT)
    unit = play.game.units[blow.unit]
    if part.wing and unit.level is Level.AIR and not unit.out:
        play.emit(UnitPlaced(unit.id, board_of(play).below(unit), Rule.BODY_PARTS))


def _suffer(play: Play, blow: Blow, results: TableResults, rule: Rule) -> None:
    """table.results: in the order written, but a knock-out comes last."""
    for result in sorted(results, key=lambda result: result.outcome is Outcome.KNOCK_OUT):
        _suffer_one(play, blow, result, rule)


def _suffer_one(play: Play, blow: Blow, result: TableResult, rule: Rule) -> None:
    weapons, armor = _working_weapons(play, blow), play.game.units[blow.unit].parts[blow.part].armor
    match result.outcome:
        case Outcome.BREAK_WEAPON if weapons:
            play.emit(WeaponBroken(blow.unit, weapons[0], rule))
        case Outcome.STRIP_ARMOR if armor:
            play.emit(ArmorDamaged(blow.unit, blow.part, armor, 0, rule, blow.source))
        case Outcome.NOTHING | Outcome.BREAK_WEAPON | Outcome.STRIP_ARMOR:
            play.emit(NothingSuffered(blow.unit, blow.part, result.outcome, rule))
        case Outcome.FALL | Outcome.STUN:
            condition = Condition.FALLEN if result.outcome is Outcome.FALL else Condition.STUNNED
            impose(play, blow.unit, condition, rule)
        case Outcome.ATTACK | Outcome.EVASION | Outcome.MOVE:
            play.emit(PenaltyApplied(blow.unit, Penalty(result.outcome), result.amount, rule))
        case Outcome.KNOCK_OUT:
            if not play.is_out(blow.unit):
                play.emit(UnitKnockedOut(blow.unit, rule, blow.source))
        case Outcome.TEXT:
            play.emit(ResultReferred(blow.unit, blow.part, result.text or "", Rule.TABLE_RESULTS))
        case Outcome.MULTIPLY:
            pass  # It was done before the damage was dealt.
        case _:
            assert_never(result.outcome)


def _working_weapons(play: Play, blow: Blow) -> list[str]:
    unit = play.game.units[blow.unit]
    return [
        key
        for key, held in unit.weapons.items()
        if held.works and or_torso(unit, held.sheet.part) == blow.part
    ]
