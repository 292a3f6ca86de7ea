"""A set-up as a file has it, with each of its faults laid on the line that caused it."""

import re
from typing import Final

import msgspec
from msgspec.structs import replace

from domain.model.setup.faults import SetupCause, SetupFault
from domain.model.setup.sheet import MOST_PLAYERS, MOST_UNITS, Setup, SetupSheet
from domain.setup.resolve import draft
from server.files.catalogue.columns import Kind
from server.files.catalogue.entries import CatalogueFile
from server.files.causes import FileCause, joined
from server.files.faults import FileError, FileFault, FileFaults, worded_fault
from server.files.nodes import Node
from server.files.rosters import Roster
from server.files.shapes import ShapeReader

_LISTED: Final = re.compile(r"(players|units)\[(\d+)\]")
_STANDING_ALONE: Final = ("catalogue", "tables")
_KEYS_THAT_MEND: Final = {SetupCause.NO_ROOM: "at", SetupCause.UNAPPROVED_SCALE: "scale_approved"}


class SetupReading:
    """`sheet` is None if the set-up isn't even well formed. `stated` has only the keys that the file has."""

    def __init__(self, node: Node, faults: FileFaults) -> None:
        self._reader = ShapeReader(faults)
        self.roster: Roster | None = None
        self.spreadsheets: list[CatalogueFile | Roster] = []
        self.stated: dict[str, object] | None = self._reader.stated(node, SetupSheet, "setup")
        self.sheet: SetupSheet | None = msgspec.convert(self.stated, SetupSheet | None)

    def stock(self, file: CatalogueFile) -> None:
        """A file's entries go after the set-up's own, which count where the two share an id."""
        assert self.sheet is not None
        own, lists = self.sheet.catalogue, {}
        for kind in Kind:
            kept, read = getattr(own, kind), getattr(file.catalogue, kind)
            ids = {entry.id for entry in kept}
            lists[kind.value] = (*kept, *(entry for entry in read if entry.id not in ids))
            notes = (FileCause.OVERRIDDEN.worded(name=one.name or one.id) for one in read if one.id in ids)
            file.notes.extend(FileFault(None, note) for note in notes)
        self.sheet = replace(self.sheet, catalogue=replace(own, **lists))
        self.spreadsheets.append(file)

    def enlist(self, roster: Roster) -> None:
        """A roster's players and units go before any that the set-up lists itself."""
        assert self.sheet is not None
        self.roster = roster
        self.spreadsheets.append(roster)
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
                self._note(fault, field)
            else:
                in_roster.note(row, worded_fault(fault))
        in_roster.raise_any()
        return None if setup_faults else setup

    def check_as_a_part(self) -> None:
        """Notes the faults that the rest of a set-up can't mend."""
        for fault in draft(self.sheet)[1] if self.sheet else []:
            if fault.field.startswith(_STANDING_ALONE):
                self._note(fault, fault.field)

    def _note(self, fault: SetupFault, field: str) -> None:
        key = fault.details.get("key") or _KEYS_THAT_MEND.get(fault.cause)
        hint = FileCause.ITS_KEY.worded(key=key) if key else None
        self._reader.faults.note(self._reader.line_of(field), joined(worded_fault(fault), hint))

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
