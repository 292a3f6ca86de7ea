"""The scenarios. There is one for each board and combat model, with carriers and without."""

from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

from domain.model.vocabulary import Level, PhaseKind


class ScenarioId(StrEnum):
    CARRIER_BATTLE = "carrier-battle"
    DOLL_CARRIER_BATTLE = "doll-carrier-battle"
    HEX_SKIRMISH = "hex-skirmish"
    DOLL_HEX_SKIRMISH = "doll-hex-skirmish"
    TABLE_SKIRMISH = "table-skirmish"
    DOLL_SKIRMISH = "doll-skirmish"
    HEX_CARRIER_BATTLE = "hex-carrier-battle"
    DOLL_HEX_CARRIER_BATTLE = "doll-hex-carrier-battle"


class BoardKind(StrEnum):
    HEXES = auto()
    TABLE = auto()
    TAPE = auto()


class CombatKind(StrEnum):
    OPPOSED = auto()
    RATING = auto()


class Slot(Struct, frozen=True):
    """One phase of a turn, and whether it belongs to the side that goes first."""

    first: bool
    kind: PhaseKind


class Scenario(Struct, frozen=True):
    board: BoardKind
    combat: CombatKind
    carriers: bool
    phases: tuple[Slot, ...]

    @property
    def levels(self) -> tuple[Level, ...]:
        """Decks and water come with the carriers, and without them hexes are flat."""
        if self.carriers:
            return tuple(Level)
        return (Level.SURFACE,) if self.board is BoardKind.HEXES else (Level.SURFACE, Level.AIR)


_FIRST_MOVES, _FIRST_ACTS = Slot(True, PhaseKind.MOVEMENT), Slot(True, PhaseKind.ACTION)
_SECOND_MOVES, _SECOND_ACTS = Slot(False, PhaseKind.MOVEMENT), Slot(False, PhaseKind.ACTION)
_SIDE_BY_SIDE = (_FIRST_MOVES, _FIRST_ACTS, _SECOND_MOVES, _SECOND_ACTS)
_MOVES_THEN_ACTIONS = (_FIRST_MOVES, _SECOND_MOVES, _FIRST_ACTS, _SECOND_ACTS)

SCENARIOS: Final = {
    ScenarioId.CARRIER_BATTLE: Scenario(BoardKind.TABLE, CombatKind.OPPOSED, True, _SIDE_BY_SIDE),
    ScenarioId.DOLL_CARRIER_BATTLE: Scenario(BoardKind.TABLE, CombatKind.RATING, True, _SIDE_BY_SIDE),
    ScenarioId.HEX_SKIRMISH: Scenario(BoardKind.HEXES, CombatKind.OPPOSED, False, _MOVES_THEN_ACTIONS),
    ScenarioId.DOLL_HEX_SKIRMISH: Scenario(BoardKind.HEXES, CombatKind.RATING, False, _MOVES_THEN_ACTIONS),
    ScenarioId.TABLE_SKIRMISH: Scenario(BoardKind.TABLE, CombatKind.OPPOSED, False, _SIDE_BY_SIDE),
    ScenarioId.DOLL_SKIRMISH: Scenario(BoardKind.TABLE, CombatKind.RATING, False, _SIDE_BY_SIDE),
    ScenarioId.HEX_CARRIER_BATTLE: Scenario(BoardKind.HEXES, CombatKind.OPPOSED, True, _SIDE_BY_SIDE),
    ScenarioId.DOLL_HEX_CARRIER_BATTLE: Scenario(BoardKind.HEXES, CombatKind.RATING, True, _SIDE_BY_SIDE),
}
FIRST_SCENARIOS: Final = (ScenarioId.CARRIER_BATTLE, ScenarioId.DOLL_CARRIER_BATTLE, ScenarioId.HEX_SKIRMISH)
"""Those that every version of the rules has."""
