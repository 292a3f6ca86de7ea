"""The `use` declaration: an ability that strikes an enemy (ability.use) or aids a friend (ability.aid)."""

from domain.model.causes import Cause
from domain.model.declarations import Use
from domain.model.events.combat import AbilityUsed
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Ability
from domain.model.units import AbilityState, Unit
from domain.model.vocabulary import STEP
from domain.rules.board.choice import board_of
from domain.rules.combat.effects import apply_effects
from domain.rules.combat.firing import resolve, spend_sp, with_modifiers
from domain.rules.combat.reach import line_up
from domain.rules.combat.shot import Shot
from domain.rules.combat.spot import add_modifiers
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_act


def use(play: Play, declaration: Use) -> None:
    unit, held, shot = planned_use(play, declaration)
    targets = (declaration.named_targets or (unit.id,)) if shot is None else tuple(v.id for v in shot.victims)
    uses = None if held.uses is None else held.uses - 1
    play.emit(AbilityUsed(unit.id, held.sheet.id, targets, declaration.at, uses))
    spend_sp(play, unit, held.sheet.sp, Rule.ABILITY_USE)
    if shot is None:
        apply_effects(play, held.sheet.aid, targets[0], unit)
    else:
        resolve(play, shot)


def planned_use(play: Play, declaration: Use) -> tuple[Unit, AbilityState, Shot | None]:
    """The checks, and the shot if the ability is a strike."""
    unit = free_to_act(play, declaration.unit)
    held = _usable(unit, declaration.ability)
    if held.sheet.strike is not None:
        shot = line_up(play, unit, held.sheet.strike, declaration.named_targets, declaration.at)
        return unit, held, with_modifiers(play, declaration.modifiers, shot)[0]
    _require_friend_in_reach(play, unit, held.sheet, declaration)
    add_modifiers(play, declaration.modifiers, rolls=())
    return unit, held, None


def _usable(unit: Unit, ability: str) -> AbilityState:
    held = unit.abilities.get(ability)
    if held is None:
        raise Refusal(Rule.ABILITY_USE, Cause.NO_SUCH_ABILITY, unit=unit.id, ability=ability)
    if held.purged:
        raise Refusal(Rule.GEAR_PURGE, Cause.WAS_PURGED, unit=unit.id, gear=ability)
    if held.sheet.manual:
        raise Refusal(Rule.REFEREE_ADJUDICATE, Cause.MANUAL_ABILITY, unit=unit.id, ability=ability)
    if held.sheet.strike is None and not held.sheet.aid:
        raise Refusal(Rule.ABILITY_USE, Cause.PASSIVE_ABILITY, unit=unit.id, ability=ability)
    if held.uses == 0:
        raise Refusal(Rule.ABILITY_USE, Cause.USED_UP, unit=unit.id, ability=ability)
    return held


def _require_friend_in_reach(play: Play, unit: Unit, ability: Ability, declaration: Use) -> None:
    """With no target, a unit aids itself."""
    targets = declaration.named_targets or (unit.id,)
    if declaration.at is not None or len(targets) > 1:
        raise Refusal(Rule.ABILITY_AID, Cause.NEEDS_A_TARGET)
    friend = play.target(targets[0])
    if friend.side is not unit.side:
        raise Refusal(Rule.ABILITY_AID, Cause.NOT_A_FRIEND, unit=unit.id, target=friend.id)
    if friend.id != unit.id:
        board_of(play).require_within(Rule.ABILITY_USE, unit, friend, STEP * ability.aid_reach)
