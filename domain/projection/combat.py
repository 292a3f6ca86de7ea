"""Folds for the events of attacking and being hit."""

from msgspec.structs import replace

from domain.model.events import combat as events
from domain.model.state import Game, Minefield
from domain.model.units import Unit
from domain.projection.folds import (
    changes_game,
    changes_unit,
    having_acted,
    phase_of,
    with_foes,
    with_part,
    with_phase,
    with_unit,
    with_weapon,
    without,
)


@changes_game(events.AttackMade)
def _attack_made(game: Game, event: events.AttackMade) -> Game:
    if event.ammo is not None or event.energy is not None:
        unit = game.units[event.unit]
        game = with_unit(game, with_weapon(unit, event.weapon, ammo=event.ammo, energy=event.energy))
    fired = phase_of(game).fired
    weapons = fired.get(event.unit, ())
    if event.weapon in weapons:
        return game
    return with_phase(game, fired={**fired, event.unit: (*weapons, event.weapon)})


@changes_game(events.AbilityUsed)
def _ability_used(game: Game, event: events.AbilityUsed) -> Game:
    unit = game.units[event.unit]
    abilities = {**unit.abilities, event.ability: replace(unit.abilities[event.ability], uses=event.uses)}
    return having_acted(with_unit(game, replace(unit, abilities=abilities)), unit.id)


@changes_game(events.MissilesFired)
def _missiles_fired(game: Game, event: events.MissilesFired) -> Game:
    return having_acted(with_unit(game, replace(game.units[event.unit], missiles=event.missiles)), event.unit)


@changes_game(events.Adjudicated)
def _adjudicated(game: Game, event: events.Adjudicated) -> Game:
    return having_acted(game, event.unit) if event.took_action else game


@changes_unit(events.ResultReferred)
def _result_referred(unit: Unit, event: events.ResultReferred) -> Unit:
    return replace(unit, referred=(*unit.referred, event.text))


@changes_unit(events.SpSpent)
def _sp_spent(unit: Unit, event: events.SpSpent) -> Unit:
    return replace(unit, sp=event.sp)


@changes_unit(events.UnitDamaged)
def _unit_damaged(unit: Unit, event: events.UnitDamaged) -> Unit:
    return replace(unit, hp=event.hp, suit_hp=event.suit_hp)


@changes_game(events.CarrierDamaged)
def _carrier_damaged(game: Game, event: events.CarrierDamaged) -> Game:
    carrier = replace(game.carriers[event.side], hp=event.hp)
    return replace(game, carriers={**game.carriers, event.side: carrier})


@changes_unit(events.ArmorDamaged)
def _armor_damaged(unit: Unit, event: events.ArmorDamaged) -> Unit:
    return with_part(unit, event.part, armor=event.armor)


@changes_unit(events.WeaponDamaged)
def _weapon_damaged(unit: Unit, event: events.WeaponDamaged) -> Unit:
    return with_weapon(unit, event.weapon, armor=event.armor)


@changes_unit(events.WeaponBroken)
def _weapon_broken(unit: Unit, event: events.WeaponBroken) -> Unit:
    return with_weapon(unit, event.weapon, broken=True)


@changes_unit(events.PartWrecked)
def _part_wrecked(unit: Unit, event: events.PartWrecked) -> Unit:
    return with_part(unit, event.part, armor=0, wrecked=True)


@changes_game(events.UnitKnockedOut)
def _unit_knocked_out(game: Game, event: events.UnitKnockedOut) -> Game:
    return with_foes(with_unit(game, replace(game.units[event.unit], out=True, conditions={})), event.unit)


@changes_unit(events.PenaltyApplied)
def _penalty_applied(unit: Unit, event: events.PenaltyApplied) -> Unit:
    amount = unit.penalties.get(event.penalty, 0) + event.amount
    return replace(unit, penalties={**unit.penalties, event.penalty: amount})


@changes_unit(events.ConditionGained)
def _condition_gained(unit: Unit, event: events.ConditionGained) -> Unit:
    return replace(unit, conditions={**unit.conditions, event.condition: event.through})


@changes_unit(events.ConditionEnded)
def _condition_ended(unit: Unit, event: events.ConditionEnded) -> Unit:
    return replace(unit, conditions=without(unit.conditions, event.condition))


@changes_game(events.RallyTried)
def _rally_tried(game: Game, event: events.RallyTried) -> Game:
    return with_phase(game, rallied=(*phase_of(game).rallied, event.unit))


@changes_unit(events.UnitHealed)
def _unit_healed(unit: Unit, event: events.UnitHealed) -> Unit:
    return (
        replace(unit, hp=event.hp) if event.part is None else with_part(unit, event.part, armor=event.armor)
    )


@changes_game(events.MinefieldLaid)
def _minefield_laid(game: Game, event: events.MinefieldLaid) -> Game:
    return replace(game, minefields=(*game.minefields, Minefield(event.side, event.at)))


@changes_game(events.ReactionAwaited)
def _reaction_awaited(game: Game, event: events.ReactionAwaited) -> Game:
    return replace(game, reaction=event.reaction)


@changes_game(events.ReactionClosed)
def _reaction_closed(game: Game, _: events.ReactionClosed) -> Game:
    return replace(game, reaction=None)


@changes_unit(events.StandingOrderSet)
def _standing_order_set(unit: Unit, event: events.StandingOrderSet) -> Unit:
    return replace(unit, standing_order=event.order)
