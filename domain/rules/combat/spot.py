"""A referee's modifiers on the spot (referee.modifier): which rolls each one joins."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.events.match import ModifierAdded
from domain.model.refusal import Refusal
from domain.model.rolls import Factor, Modifier, Modifiers
from domain.model.rule_ids import Rule
from domain.model.spot import SpotModifier, SpotModifiers, SpotRoll
from domain.rules.play import Play
from domain.rules.turn.permission import require_referee

_RULE = Rule.REFEREE_MODIFIER


def add_modifiers(play: Play, spots: SpotModifiers, rolls: Collection[tuple[SpotRoll, str | None]]) -> None:
    """`rolls` are those that the attack may come to, each with its target."""
    for spot in spots:
        require_referee(play)
        if not play.behaviours.referees_add_modifiers:
            raise Refusal(_RULE, Cause.MODIFIER_NEEDS_NEWER_RULES, version=play.match.rules)
        if not spot.value:
            raise Refusal(_RULE, Cause.MODIFIER_IS_ZERO, name=spot.name)
        if spot.own_doing and (spot.roll is not SpotRoll.EVASION or spot.value > 0):
            raise Refusal(_RULE, Cause.MODIFIER_NOT_OWN_DOING, name=spot.name)
        if not any(_joins(spot, roll, target) for roll, target in rolls):
            raise _without_a_roll(spot)
        play.emit(ModifierAdded(spot))


def _without_a_roll(spot: SpotModifier) -> Refusal:
    match spot.roll:
        case SpotRoll.ATTACK:
            return Refusal(_RULE, Cause.NO_ATTACK_TO_MODIFY, name=spot.name, target=spot.target)
        case SpotRoll.EVASION:
            return Refusal(_RULE, Cause.NO_EVASION_TO_MODIFY, name=spot.name, target=spot.target)
        case SpotRoll.COUNTER:
            return Refusal(_RULE, Cause.NO_COUNTER_TO_MODIFY, name=spot.name, target=spot.target)


def spot_terms(spots: SpotModifiers, roll: SpotRoll, target: str | None) -> Modifiers:
    return tuple([Modifier(Factor.REFEREE, spot.value, spot.name) for spot in _joining(spots, roll, target)])


def for_counter_fire(spots: SpotModifiers, unit: str) -> SpotModifiers:
    """An attack's modifiers to the fire that a unit returns, as modifiers of that shot."""
    joining = _joining(spots, SpotRoll.COUNTER, unit)
    return tuple([replace(spot, roll=SpotRoll.ATTACK, target=None) for spot in joining])


def is_own_doing(spots: SpotModifiers, target: str) -> bool:
    """aim.halved: whether the referee says that the target has lowered its own evasion."""
    return any(spot.own_doing for spot in _joining(spots, SpotRoll.EVASION, target))


def _joining(spots: SpotModifiers, roll: SpotRoll, target: str | None) -> Iterator[SpotModifier]:
    return (spot for spot in spots if _joins(spot, roll, target))


def _joins(spot: SpotModifier, roll: SpotRoll, target: str | None) -> bool:
    return spot.roll is roll and spot.target in (None, target)
