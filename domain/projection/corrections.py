"""Folds for corrections, which set what the referee wrote. What takes a rule follows in events of its own."""

from typing import assert_never

from msgspec.structs import replace

from domain.model import corrections
from domain.model.events.match import Corrected
from domain.model.state import Game, Ledger
from domain.model.vocabulary import Side
from domain.projection.folds import (
    changes_game,
    changes_ledger,
    numbered,
    with_part,
    with_unit,
    with_weapon,
    without,
)
from domain.record.lines import Recorded


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


@changes_game(Corrected)
def _corrected(game: Game, event: Corrected) -> Game:
    game = _with_correction(game, event.correction)
    sides = {unit.id: unit.side for unit in game.standing()}
    still_foes = (pair for pair in game.melees if {sides.get(unit) for unit in pair} == set(Side))
    return replace(game, melees=tuple(still_foes))


def _with_correction(game: Game, correction: corrections.Correction) -> Game:
    match correction:
        case corrections.SetUnit(unit, hp, suit_hp, sp, missiles, out):
            changes = _given(hp=hp, suit_hp=suit_hp, sp=sp, missiles=missiles, out=out)
            return with_unit(game, replace(game.units[unit], **changes))
        case corrections.SetPart(unit, part, armor, wrecked):
            return with_unit(game, with_part(game.units[unit], part, **_given(armor=armor, wrecked=wrecked)))
        case corrections.SetWeapon(unit, weapon, ammo, energy, broken):
            changes = _given(ammo=ammo, energy=energy, broken=broken)
            return with_unit(game, with_weapon(game.units[unit], weapon, **changes))
        case corrections.ClearResult(unit, text):
            referred = list(game.units[unit].referred)
            referred.remove(text or referred[0])
            return with_unit(game, replace(game.units[unit], referred=tuple(referred)))
        case corrections.SetCarrier(side, hp, at, facing):
            carrier = replace(game.carriers[side], **_given(hp=hp, at=at, facing=facing))
            return replace(game, carriers={**game.carriers, side: carrier})
        case (
            corrections.SetCondition()
            | corrections.SetPlace()
            | corrections.Overboard()
            | corrections.AddUnit()
        ):
            return game
        case roster_change:
            return numbered(_with_roster(game, roster_change))


def _with_roster(game: Game, change: corrections.RosterChange) -> Game:
    match change:
        case corrections.AddPlayer(newcomer):
            return replace(game, players={**game.players, newcomer.id: newcomer})
        case corrections.WithdrawPlayer(player):
            units = {key: unit for key, unit in game.units.items() if unit.player != player}
            return replace(game, players=without(game.players, player), units=units)
        case corrections.ReassignPlayer(player, side):
            # Last in the list, so that they don't take over as their new side's captain.
            players = {**without(game.players, player), player: replace(game.players[player], side=side)}
            turned = {
                key: replace(unit, side=side) for key, unit in game.units.items() if unit.player == player
            }
            return replace(game, players=players, units=game.units | turned)
        case corrections.WithdrawUnit(unit):
            return replace(game, units=without(game.units, unit))
        case corrections.ReassignUnit(unit, player):
            return with_unit(game, replace(game.units[unit], player=player, side=game.players[player].side))
        case _:
            assert_never(change)


@changes_ledger(Corrected)
def _player_noted(ledger: Ledger, event: Corrected, _: Recorded) -> Ledger:
    correction = event.correction
    if not isinstance(correction, corrections.AddPlayer) or correction.player.id in ledger.player_ids:
        return ledger
    return replace(ledger, player_ids=(*ledger.player_ids, correction.player.id))
