"""What a hit or an ability does besides damage (ability.effects), and damage to a carrier."""

from typing import Final

from domain.model.events.combat import CarrierDamaged, ConditionEnded, EffectIgnored
from domain.model.events.movement import UnitPlaced
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Effect, EffectKind
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import Condition, PartId, Side
from domain.rules.board.choice import board_of
from domain.rules.combat.choice import model_of
from domain.rules.combat.conditions import impose
from domain.rules.play import Play

_CONDITIONS: Final = {
    EffectKind.TRIP: Condition.FALLEN,
    EffectKind.STUN: Condition.STUNNED,
    EffectKind.DEMORALISE: Condition.DEMORALISED,
    EffectKind.MISLEAD: Condition.MISLED,
    EffectKind.JAM: Condition.JAMMED,
    EffectKind.PROTECT: Condition.PROTECTED,
}
_WELCOME: Final = (Condition.PROTECTED, Condition.RESUPPLYING)


def apply_effects(play: Play, effects: tuple[Effect, ...], target_id: str, user: Unit) -> None:
    for effect in effects:
        if play.is_out(target_id):
            return
        target = play.target(target_id)
        if isinstance(target, Carrier):
            play.emit(EffectIgnored(target.side, effect.kind))  # carrier.immune
        else:
            _apply(play, effect, target, user)


def _apply(play: Play, effect: Effect, unit: Unit, user: Unit) -> None:
    match effect.kind:
        case EffectKind.THROW:
            place = board_of(play).thrown(unit, user, effect.amount or 1)
            play.emit(UnitPlaced(unit.id, place, Rule.ABILITY_EFFECTS))
        case EffectKind.HEAL:
            model_of(play).heal(unit, effect.amount or play.roll(Rule.ABILITY_AID, 1, user.side, user.id))
        case EffectKind.RECOVER:
            for condition in unit.conditions:
                if condition not in _WELCOME:
                    play.emit(ConditionEnded(unit.id, condition, Rule.ABILITY_AID))
        case kind:
            impose(play, unit.id, _CONDITIONS[kind], Rule.ABILITY_EFFECTS)


def damage_carrier(play: Play, side: Side, damage: int, rule: Rule, source: str | None) -> None:
    """victory.sunk: HP stops at 0."""
    play.emit(CarrierDamaged(side, damage, max(0, play.game.carriers[side].hp - damage), rule, source))


def harm(
    play: Play, target_id: str, damage: int, rule: Rule, source: str | None, part: PartId | None = None
) -> None:
    """Damage, to a unit or a carrier, that no attack roll led to."""
    target = play.target(target_id)
    if isinstance(target, Carrier):
        damage_carrier(play, target.side, damage, rule, source)
    else:
        model_of(play).harm(target, damage, rule, source, part)
