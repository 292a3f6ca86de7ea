"""A unit's action: rally, fire missiles, resupply, or the best of its attacks and its aid."""

from collections.abc import Iterator

from domain.model.declarations import Declaration, FireMissile, Rally, Resupply, Use
from domain.model.setup.gear import Effect, EffectKind
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Condition
from server.bots.fitness import health, needs_resupply
from server.bots.outlook import Outlook
from server.bots.strikes import Option, strikes


def actions(outlook: Outlook, unit: Unit) -> Iterator[Declaration]:
    if unit.id in outlook.play.phase.acted:
        return
    if Condition.DEMORALISED in unit.conditions:
        yield Rally(unit.id)
    if unit.missiles and not outlook.game.carriers[unit.side.enemy].is_sunk:
        yield FireMissile(unit.id, count=min(unit.missiles, 2))
        yield FireMissile(unit.id)
    if unit.deck is unit.side and needs_resupply(outlook.play.setup, unit):
        yield Resupply(unit.id)
    options = [option for option in (*strikes(outlook, unit), *_aid(outlook, unit)) if option.worth > 0]
    # A little whim keeps two matches from the same start apart.
    options.sort(key=lambda option: option.worth * outlook.random.uniform(0.8, 1.2), reverse=True)
    for option in options:
        yield option.declaration


def _aid(outlook: Outlook, unit: Unit) -> Iterator[Option]:
    for ability in unit.kept_abilities:
        for friend in outlook.friends if ability.aid else ():
            if outlook.distance(unit, friend) <= STEP * ability.aid_reach:
                worth = sum(_good_of(outlook, effect, friend) for effect in ability.aid)
                yield Option(worth, Use(unit.id, ability.id, target=friend.id))


def _good_of(outlook: Outlook, effect: Effect, friend: Unit) -> float:
    match effect.kind:
        case EffectKind.HEAL:
            return 3 * (1 - health(outlook.play.setup, friend))
        case EffectKind.RECOVER:
            return 2 * (friend.is_down or Condition.DEMORALISED in friend.conditions)
        case EffectKind.PROTECT if Condition.PROTECTED not in friend.conditions:
            return 0.5 * any(outlook.distance(friend, enemy) <= 6 * STEP for enemy in outlook.enemies)
        case _:
            return 0
