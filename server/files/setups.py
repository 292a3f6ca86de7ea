"""A set-up as a file has it, with each of its faults laid on the line that caused it."""

import re
from typing import Final

from msgspec.structs import replace

from domain.model.setup.faults import SetupFault
from domain.model.setup.sheet import MOST_PLAYERS, MOST_UNITS, Setup, SetupSheet
from domain.model.vocabulary import Translated
from domain.setup.resolve import draft
from domain.text.narration import Language, explain_fault
from server.files.causes import FileCause
from server.files.faults import FileError, FileFaults
from server.files.nodes import Node
from server.files.rosters import Roster
from server.files.shapes import ShapeReader

_LISTED: Final = re.compile(r"(players|units)\[(\d+)\]")


class SetupReading:
    """`sheet` is None if the set-up isn't even well formed."""

    def __init__(self, node: Node, faults: FileFaults) -> None:
        self._reader = ShapeReader(faults)
        self.roster: Roster | None = None
        self.sheet: SetupSheet | None = self._reader.read(node, SetupSheet, "setup")

    def enlist(self, roster: Roster) -> None:
        """A roster's players and units go before any that the set-up lists itself."""
        assert self.sheet is not None
        self.roster = roster
        players, units = (*roster.players, *self.sheet.players), (*roster.units, *self.sheet.units)
        if len(players) > MOST_PLAYERS or len(units) > MOST_UNITS:
            raise FileError.of(
                roster.name, None, FileCause.TOO_MANY_FOR_A_MATCH, players=MOST_PLAYERS, units=MOST_UNITS
            )
        self.sheet = replace(self.sheet, players=players, units=units)

    def resolved(self) -> Setup | None:
        if self.sheet is None:
            return None
        setup, setup_faults = draft(self.sheet)
        in_roster = FileFaults(self.roster.name if self.roster else "")
        for fault in setup_faults:
            row, field = self._origin(fault.field)
            if row is None:
                self._reader.faults.note(self._reader.line_of(field), _worded(fault))
            else:
                in_roster.note(row, _worded(fault))
        in_roster.raise_any()
        return None if setup_faults else setup

    def _origin(self, field: str) -> tuple[int | None, str]:
        """The roster's row, or else the field as the set-up's own file counts it."""
        found = _LISTED.match(field)
        if self.roster is None or found is None:
            return None, field
        rows = self.roster.player_rows if found[1] == "players" else self.roster.unit_rows
        index = int(found[2])
        if index < len(rows):
            return rows[index], field
        return None, f"{found[1]}[{index - len(rows)}]{field[found.end() :]}"


def _worded(fault: SetupFault) -> Translated:
    cited = f" [{fault.rule}]" if fault.rule else ""
    return Translated(explain_fault(fault, Language.EN) + cited, explain_fault(fault, Language.JA) + cited)
