"""Folds for the events that change what a unit carries."""

from msgspec.structs import replace

from domain.model.events import supply as events
from domain.model.state import Game
from domain.model.units import PartState, Unit
from domain.model.vocabulary import Condition
from domain.projection.folds import changes_game, changes_unit, having_acted, with_unit, with_weapon, without


@changes_game(events.ResupplyStarted)
def _resupply_started(game: Game, event: events.ResupplyStarted) -> Game:
    unit = game.units[event.unit]
    unit = replace(unit, conditions={**unit.conditions, Condition.RESUPPLYING: None})
    return having_acted(with_unit(game, unit), unit.id)


@changes_unit(events.ResupplyCompleted)
def _resupply_completed(unit: Unit, event: events.ResupplyCompleted) -> Unit:
    for weapon, refill in event.weapons.items():
        unit = with_weapon(unit, weapon, ammo=refill.ammo, energy=refill.energy, armor=refill.armor)
    return replace(
        unit,
        hp=event.hp,
        parts=unit.parts | {part: PartState(armor) for part, armor in event.armor.items()},
        penalties={},
        booster_spent=False,
        conditions=without(unit.conditions, Condition.RESUPPLYING),
    )


@changes_unit(events.ResupplyInterrupted)
def _resupply_interrupted(unit: Unit, _: events.ResupplyInterrupted) -> Unit:
    return replace(unit, conditions=without(unit.conditions, Condition.RESUPPLYING))


@changes_game(events.WeaponHandedOver)
def _weapon_handed_over(game: Game, event: events.WeaponHandedOver) -> Game:
    giver, taker = game.units[event.unit], game.units[event.to]
    weapon = giver.weapons[event.weapon]
    weapon = replace(weapon, sheet=replace(weapon.sheet, id=event.held_as, part=event.part))
    game = with_unit(game, replace(giver, weapons=without(giver.weapons, event.weapon)))
    game = with_unit(game, replace(taker, weapons={**taker.weapons, event.held_as: weapon}))
    return having_acted(game, giver.id)


@changes_unit(events.GearPurged)
def _gear_purged(unit: Unit, event: events.GearPurged) -> Unit:
    if event.gear in unit.weapons:
        return with_weapon(unit, event.gear, purged=True)
    purged = replace(unit.abilities[event.gear], purged=True)
    return replace(unit, abilities={**unit.abilities, event.gear: purged})
