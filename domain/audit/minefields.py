"""Which weapon laid the minefield behind each roll for mine damage, which no event says."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.audit.shots import trial_of
from domain.model.declarations import Move, Sail
from domain.model.events.combat import AbilityUsed, AttackMade, MinefieldLaid
from domain.model.events.match import DiceRolled, Rewound
from domain.model.events.movement import CarrierSailed, UnitMoved
from domain.model.rule_ids import Rule
from domain.model.setup.scenario import BoardKind
from domain.model.state import Match, Minefield
from domain.projection import advance, begin
from domain.record.lines import Recorded
from domain.rules.board.choice import sea_of

MINEFIELD: Final = "minefield"
"""Stands for the weapon's id where the tape board doesn't tell which it was."""


def minefield_rolls(record: Sequence[Recorded]) -> dict[int, str]:
    """The id of the weapon or ability, by the `seq` of the roll. Voided rolls are here too."""
    match, fired, moved = begin(record[0]), MINEFIELD, 0
    # What laid each of the game's minefields, from each `seq` at which that changed.
    laid: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    crossed: list[str] = []
    rolls: dict[int, str] = {}
    for recorded in record:
        match recorded.event:
            case AttackMade(weapon=gear) | AbilityUsed(ability=gear):
                fired = gear
            case MinefieldLaid():
                laid.append((recorded.seq, (*laid[-1][1], fired)))
            case Rewound(to=to):
                laid.append((recorded.seq, next(gear for seq, gear in reversed(laid) if seq <= to)))
            case UnitMoved() | CarrierSailed():
                moved = recorded.seq
            case DiceRolled(rule=Rule.CARRIER_MINES):
                if match.seq < moved - 1:
                    match = advance(match, record[match.seq : moved - 1])
                    crossed = _crossed(match, laid[-1][1])
                rolls[recorded.seq] = crossed.pop(0) if crossed else _the_only(laid[-1][1])
    return rolls


def _crossed(match: Match, laid_by: tuple[str, ...]) -> list[str]:
    """Of the move that is about to be made, oldest minefield first. The tape board can't measure it."""
    if match.setup.board_kind is BoardKind.TAPE:
        return []
    fields = zip(match.game.minefields, laid_by, strict=True)
    return [gear for field, gear in fields if _crosses(match, field)]


def _crosses(match: Match, field: Minefield) -> bool:
    play = trial_of(replace(match, game=replace(match.game, minefields=(field,))), match.entry)
    match play.declaration:
        case Move(unit=unit) as move:
            return bool(sea_of(play).route(play.unit(unit), move).minefields)
        case Sail(legs=legs):
            return bool(sea_of(play).voyage(play.game.carriers[play.phase.side], legs).minefields)
    return False


def _the_only(laid_by: tuple[str, ...]) -> str:
    return laid_by[0] if len(set(laid_by)) == 1 else MINEFIELD
