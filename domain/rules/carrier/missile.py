"""The anti-ship missile, and Substitute."""

from domain.model.causes import Cause
from domain.model.declarations import FireMissile, Substitute
from domain.model.events.combat import (
    AttackHit,
    AttackMissed,
    MissilesFired,
    Reaction,
    ReactionAwaited,
    ReactionClosed,
    ReactionKind,
    UnitSubstituted,
)
from domain.model.refusal import Refusal
from domain.model.rolls import Factor, Modifiers, limited, terms, total
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait
from domain.model.spot import SpotRoll
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import Condition, StandingOrder
from domain.rules.board.choice import sea_of
from domain.rules.carrier.sail import afloat
from domain.rules.combat.choice import model_of
from domain.rules.combat.effects import damage_carrier
from domain.rules.combat.firing import spend_sp
from domain.rules.combat.reaction import awaited, require_asked
from domain.rules.combat.spot import add_modifiers, spot_terms
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_act


def fire_missile(play: Play, declaration: FireMissile) -> None:
    unit, carrier = _locked_on(play, declaration)
    add_modifiers(play, declaration.modifiers, [(SpotRoll.ATTACK, carrier.id)])
    added = spot_terms(declaration.modifiers, SpotRoll.ATTACK, carrier.id)
    play.emit(MissilesFired(unit.id, carrier.id, declaration.count, unit.missiles - declaration.count))
    guards = [guard for guard in play.game.standing(carrier.side) if _can_substitute(play, guard, carrier)]
    sworn = next((guard for guard in guards if guard.standing_order is StandingOrder.ALWAYS), None)
    asked = tuple([guard.id for guard in guards if guard.standing_order is StandingOrder.ASK])
    if sworn is None and asked:
        reaction = Reaction(
            ReactionKind.SUBSTITUTE, carrier.side, asked, unit.id, declaration.count, modifiers=added
        )
        play.emit(ReactionAwaited(reaction))
    else:
        resolve_salvo(play, unit.id, declaration.count, added, sworn)


def _locked_on(play: Play, declaration: FireMissile) -> tuple[Unit, Carrier]:
    """missile.issue, missile.fire, missile.double"""
    sea, unit = sea_of(play), free_to_act(play, declaration.unit)
    carrier = play.game.carriers[unit.side.enemy]
    if declaration.target not in (None, carrier.id):
        raise Refusal(Rule.MISSILE_FIRE, Cause.MISSILE_AT_OTHER, target=declaration.target)
    if declaration.count > 1 and not unit.has(Trait.DOUBLE_MISSILE):
        raise Refusal(Rule.MISSILE_DOUBLE, Cause.NO_DOUBLE_MISSILE, unit=unit.id)
    if unit.missiles < declaration.count:
        raise Refusal(Rule.MISSILE_ISSUE, Cause.OUT_OF_MISSILES, unit=unit.id, left=unit.missiles)
    if Condition.DEMORALISED in unit.conditions:
        play.forbid(Rule.MORALE_RALLY, Cause.IS_DEMORALISED, unit=unit.id)
    if sea.in_melee(unit):
        play.forbid(Rule.MISSILE_FIRE, Cause.IN_MELEE, unit=unit.id)
    sea.require_within(Rule.MISSILE_FIRE, unit, carrier, play.house.missile.range)
    return unit, carrier


def _can_substitute(play: Play, unit: Unit, carrier: Carrier) -> bool:
    """missile.substitute"""
    if carrier.is_sunk and play.behaviours.substitute_needs_a_carrier_afloat:
        return False
    able = unit.has(Trait.SUBSTITUTE) and unit.sp >= play.house.substitute_sp and not unit.is_down
    return able and sea_of(play).is_beside(unit, carrier)


def substitute(play: Play, declaration: Substitute) -> None:
    reaction = awaited(play, ReactionKind.SUBSTITUTE)
    require_asked(play, reaction, declaration.unit)
    if play.behaviours.substitute_needs_a_carrier_afloat:
        afloat(play, reaction.side)  # A referee may have corrected its HP since the missile was fired.
    play.emit(ReactionClosed())
    resolve_salvo(play, reaction.attacker, reaction.missiles, reaction.modifiers, play.unit(declaration.unit))


def resolve_salvo(play: Play, attacker: str, missiles: int, added: Modifiers, guard: Unit | None) -> None:
    """A substitute covers the first missile only."""
    if guard is not None:
        play.emit(UnitSubstituted(guard.id))
        spend_sp(play, guard, play.house.substitute_sp, Rule.MISSILE_SUBSTITUTE)
    for number in range(missiles):
        _roll_missile(play, play.game.units[attacker], added, guard if number == 0 else None)


def missile_target(play: Play, added: Modifiers) -> Modifiers:
    """referee.modifier: what a referee has `added` can't take the rating past the limits of any other."""
    house, rating = play.house, play.house.missile.rating
    least, most = min(rating, house.least_rating), max(rating, house.most_rating)
    return limited(terms((Factor.RATING, rating)) + added, least=least, most=most)


def _roll_missile(play: Play, attacker: Unit, added: Modifiers, guard: Unit | None) -> None:
    """missile.roll"""
    carrier = play.game.carriers[attacker.side.enemy]
    check = play.check(Rule.MISSILE_ROLL, 1, attacker, missile_target(play, added))
    if not check.succeeded:
        play.emit(AttackMissed(attacker.id, Rule.MISSILE_ROLL, carrier.id))
        return
    damage = terms((Factor.FACE, check.faces[0]), (Factor.BONUS, play.house.missile.bonus))
    play.emit(AttackHit(attacker.id, (guard or carrier).id, Rule.MISSILE_ROLL, total(damage), damage))
    if guard is None:
        damage_carrier(play, carrier.side, total(damage), Rule.MISSILE_ROLL, attacker.id)
    else:
        model_of(play).harm_unreduced(guard, total(damage), Rule.MISSILE_SUBSTITUTE, attacker.id)
