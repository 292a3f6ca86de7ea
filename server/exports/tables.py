"""The tables that a CSV holds one of, and a workbook all of."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cached_property
from typing import Final

from msgspec import Struct

from domain.text.narration import Language, Narrator
from server.exports.event_rows import EventRow, RollRow, event_rows, roll_rows
from server.exports.histories import MatchHistory
from server.exports.position_rows import PositionRow, position_rows
from server.exports.shot_rows import ShotRow, shot_rows
from server.exports.summary_rows import ResultRow, StandingRow, UnitRow, result_row, unit_rows


class Table(StrEnum):
    EVENTS = auto()
    ROLLS = auto()
    UNITS = auto()
    RESULTS = auto()
    STANDINGS = auto()
    SHOTS = auto()
    POSITIONS = auto()


COLUMNS: Final[dict[Table, tuple[str, ...]]] = {
    Table.EVENTS: EventRow.__struct_fields__,
    Table.ROLLS: RollRow.__struct_fields__,
    Table.UNITS: UnitRow.__struct_fields__,
    Table.RESULTS: ResultRow.__struct_fields__,
    Table.STANDINGS: StandingRow.__struct_fields__,
    Table.SHOTS: ShotRow.__struct_fields__,
    Table.POSITIONS: PositionRow.__struct_fields__,
}


class MatchTables:
    def __init__(self, history: MatchHistory, language: Language) -> None:
        self._history = history
        self._narrator = Narrator(history.match, language)

    def rows(self, table: Table) -> Iterable[Struct]:
        match table:
            case Table.EVENTS:
                return self._events
            case Table.ROLLS:
                return roll_rows(self._history, self._narrator, self._events)
            case Table.UNITS:
                return unit_rows(self._history, self._narrator, self._events)
            case Table.RESULTS:
                return [result_row(self._history, self._narrator)]
            case Table.STANDINGS:
                return []
            case Table.SHOTS:
                return shot_rows(self._history, self._narrator)
            case Table.POSITIONS:
                return position_rows(self._history, self._narrator)

    @cached_property
    def _events(self) -> list[EventRow]:
        return event_rows(self._history, self._narrator)
