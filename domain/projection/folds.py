"""The tables that say what each kind of event changes, and the small edits that folds are made of."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from domain.model.events.base import Event, UnitEvent
from domain.model.state import Game, Ledger, Phase
from domain.model.units import Unit
from domain.model.vocabulary import PartId, Place, Side
from domain.record.lines import Recorded

E = TypeVar("E", bound=Event)
U = TypeVar("U", bound=UnitEvent)
K = TypeVar("K")
V = TypeVar("V")

GAME_FOLDS: Final[dict[type[Event], Callable[[Game, Any], Game]]] = {}
LEDGER_FOLDS: Final[dict[type[Event], Callable[[Ledger, Any, Recorded], Ledger]]] = {}


def changes_game(kind: type[E]) -> Callable[[Callable[[Game, E], Game]], None]:
    return lambda fold: GAME_FOLDS.__setitem__(kind, fold)


def changes_ledger(kind: type[E]) -> Callable[[Callable[[Ledger, E, Recorded], Ledger]], None]:
    return lambda fold: LEDGER_FOLDS.__setitem__(kind, fold)


def changes_unit(kind: type[U]) -> Callable[[Callable[[Unit, U], Unit]], None]:
    def register(fold: Callable[[Unit, U], Unit]) -> None:
        GAME_FOLDS[kind] = lambda game, event: with_unit(game, fold(game.units[event.unit], event))

    return register


def with_unit(game: Game, unit: Unit) -> Game:
    units = game.units.copy()
    units[unit.id] = unit
    return replace(game, units=units)


def numbered(game: Game) -> Game:
    """Any unit that is new to its side takes that side's next number."""
    numbers = {side: game.numbers.get(side, ()) for side in Side}
    for unit in game.units.values():
        if unit.id not in numbers[unit.side]:
            numbers[unit.side] += (unit.id,)
    return replace(game, numbers=numbers)


def placed(unit: Unit, place: Place) -> Unit:
    return replace(unit, at=place.at, facing=place.facing, level=place.level, deck=place.deck)


def with_foes(game: Game, unit: str, foes: tuple[str, ...] = ()) -> Game:
    if not (game.melees or foes):
        return game
    others = (pair for pair in game.melees if unit not in pair)
    return replace(game, melees=(*others, *((unit, foe) for foe in foes)))


def relocated(game: Game, unit: Unit, place: Place) -> Game:
    """Whatever melee it was stated to be in was at its old place."""
    return with_foes(with_unit(game, placed(unit, place)), unit.id)


def without(mapping: dict[K, V], key: K) -> dict[K, V]:
    return {other: value for other, value in mapping.items() if other != key}


def with_weapon(unit: Unit, weapon: str, **changes: object) -> Unit:
    return replace(unit, weapons={**unit.weapons, weapon: replace(unit.weapons[weapon], **changes)})


def with_part(unit: Unit, part: PartId, **changes: object) -> Unit:
    return replace(unit, parts={**unit.parts, part: replace(unit.parts[part], **changes)})


def phase_of(game: Game) -> Phase:
    if game.phase is None:
        raise LookupError("a phase in progress")
    return game.phase


def with_phase(game: Game, **changes: object) -> Game:
    return replace(game, phase=replace(phase_of(game), **changes))


def having_moved(game: Game, unit: str) -> Game:
    phase = phase_of(game)
    return replace(game, phase=replace(phase, moved=(*phase.moved, unit)))


def having_acted(game: Game, unit: str) -> Game:
    phase = phase_of(game)
    return replace(game, phase=replace(phase, acted=(*phase.acted, unit)))
