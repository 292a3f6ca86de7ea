"""Folds for the events that move units and carriers."""

from msgspec.structs import replace

from domain.model.events import movement as events
from domain.model.state import Game
from domain.model.units import Unit, fielded
from domain.projection.folds import (
    changes_game,
    changes_unit,
    having_moved,
    numbered,
    phase_of,
    placed,
    relocated,
    with_foes,
    with_phase,
    with_unit,
)


@changes_game(events.UnitJoined)
def _unit_joined(game: Game, event: events.UnitJoined) -> Game:
    return numbered(with_unit(game, fielded(event.profile, game.players[event.profile.player].side)))


@changes_game(events.UnitMoved)
def _unit_moved(game: Game, event: events.UnitMoved) -> Game:
    unit = replace(game.units[event.unit], moved=event.steps)
    if event.boosted:
        unit = replace(unit, booster_spent=True)
        game = with_phase(game, boosted=(*phase_of(game).boosted, unit.id))
    return having_moved(relocated(game, unit, event.to), unit.id)


@changes_game(events.MoveLost)
def _move_lost(game: Game, event: events.MoveLost) -> Game:
    return having_moved(game, event.unit)


@changes_game(events.UnitPlaced)
def _unit_placed(game: Game, event: events.UnitPlaced) -> Game:
    return relocated(game, game.units[event.unit], event.to)


@changes_unit(events.UnitReturned)
def _unit_returned(unit: Unit, event: events.UnitReturned) -> Unit:
    return replace(placed(unit, event.to), out=False)


@changes_unit(events.StepsStated)
def _steps_stated(unit: Unit, event: events.StepsStated) -> Unit:
    return replace(unit, moved=event.steps)


@changes_game(events.MeleeStated)
def _melee_stated(game: Game, event: events.MeleeStated) -> Game:
    return with_foes(game, game.units[event.unit].id, tuple(game.units[foe].id for foe in event.foes))


@changes_game(events.CarrierSailed)
def _carrier_sailed(game: Game, event: events.CarrierSailed) -> Game:
    carrier = replace(game.carriers[event.side], at=event.at, facing=event.facing)
    carried = {key: placed(game.units[key], place) for key, place in event.passengers.items()}
    game = replace(game, carriers={**game.carriers, event.side: carrier}, units=game.units | carried)
    aboard = {unit.id for unit in game.units.values() if unit.deck is event.side}
    unparted = tuple(pair for pair in game.melees if len(aboard.intersection(pair)) != 1)
    return with_phase(replace(game, melees=unparted), sailed=True)


@changes_game(events.CatapultAimed)
def _catapult_aimed(game: Game, event: events.CatapultAimed) -> Game:
    return with_phase(game, catapult_angle=event.angle)


@changes_game(events.UnitLaunched)
def _unit_launched(game: Game, event: events.UnitLaunched) -> Game:
    return relocated(game, replace(game.units[event.unit], moved=event.steps), event.to)


@changes_game(events.UnitLanded)
def _unit_landed(game: Game, event: events.UnitLanded) -> Game:
    return having_moved(relocated(game, game.units[event.unit], event.to), event.unit)
