"""The rows under a roster's header, each as a unit's cells by column."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from msgspec import Struct

from server.files.causes import FileCause
from server.files.columns import REQUIRED, Column, column_of, columns_under
from server.files.faults import FileError, FileFault, FileFaults
from server.files.grids import read_grid
from server.files.spelling import narrowed, trimmed
from server.files.workbooks import Cell

_DITTO_MARKS: Final = ("〃", "″", "”", '"', "同上", "↑", "ditto")
_COUNT: Final = re.compile(
    r"[0-9][0-9,.]* ?(units?|players?|teams?|人|名|体|機|ユニット|チーム)?", re.IGNORECASE
)
_TOTAL: Final = re.compile(rf"((.* |sub-?)?totals?|.*[合小総集]計|計):? ?({_COUNT.pattern})?", re.IGNORECASE)


class Row(Struct, frozen=True):
    """A column that the file lacks is empty. Gear from several columns is on a line each."""

    line: int
    cells: dict[Column, str]


class Table(Struct, frozen=True):
    rows: list[Row]
    notes: list[FileFault]

    @property
    def columns(self) -> list[Column]:
        """Those in which any row states something."""
        return [column for column in Column if any(row.cells[column] for row in self.rows)]


def read_table(content: bytes, faults: FileFaults, is_gear: Callable[[str], bool]) -> Table:
    top, grid = read_grid(content, faults.name)
    headers = [trimmed(cell or "") for cell in grid[top]]
    columns = columns_under(headers, top, faults)
    faults.raise_any()
    ignored = [header for index, header in enumerate(headers) if header and index not in columns]
    table = Table([], [FileFault(top, FileCause.IGNORED_COLUMN.worded(header=header)) for header in ignored])
    reader = _RowReader(top, headers, columns, faults, is_gear)
    for line, cells in grid.items():
        if line <= top or reader.is_header_again(line, cells):
            continue
        if reader.is_total(cells):
            table.notes.append(FileFault(line, FileCause.TOTAL_SKIPPED.worded()))
        elif row := reader.row(line, cells):
            table.rows.append(row)
    if not table.rows and not faults:
        raise FileError.of(faults.name, top, FileCause.NO_UNITS)
    return table


@dataclass(frozen=True)
class _RowReader:
    """`top` is the header's line."""

    top: int
    headers: list[str]
    columns: dict[int, Column]
    faults: FileFaults
    is_gear: Callable[[str], bool]

    def is_header_again(self, line: int, cells: list[Cell]) -> bool:
        """Lists that were pasted together each bring their own."""
        named = {index: column for index, cell in enumerate(cells) if (column := column_of(cell))}
        if not set(named.values()) >= set(REQUIRED):
            return False
        if not named.items() <= self.columns.items():
            self.faults.add(line, FileCause.OTHER_HEADER, first=self.top)
        return True

    def is_total(self, cells: list[Cell]) -> bool:
        """It says so, and has at most a count where a player's name and a unit's would be."""
        texts = [narrowed((cell or "")[:200]) for cell in cells]
        names = (text for index, text in enumerate(texts) if text and self.columns.get(index) in REQUIRED)
        return all(_COUNT.fullmatch(name) or _TOTAL.fullmatch(name) for name in names) and any(
            map(_TOTAL.fullmatch, texts)
        )

    def row(self, line: int, cells: list[Cell]) -> Row | None:
        """None if it is empty, or has a fault."""
        before, read = len(self.faults), dict.fromkeys(Column, "")
        for index, cell in enumerate(cells):
            column, text = self.columns.get(index), trimmed(cell or "")
            header = self.headers[index] if index < len(self.headers) else ""
            if text and not header and index > min(self.columns):  # row numbers come first
                self.faults.add(line, FileCause.CELL_WITHOUT_COLUMN, value=cell)
            elif text and self._has_spilt(cells, index):
                self.faults.add(line, FileCause.SPILT_GEAR, value=text, header=header)
            elif column is None:
                continue
            elif cell is None:
                self.faults.add(line, FileCause.CELL_NOT_TEXT, key=header)
            elif text in _DITTO_MARKS:
                self.faults.add(line, FileCause.DITTO, key=header, value=text)
            else:
                read[column] = trimmed(f"{read[column]}\n{cell}")
        return Row(line, read) if len(self.faults) == before and any(read.values()) else None

    def _has_spilt(self, cells: list[Cell], index: int) -> bool:
        """A list of gear with no quotes around it runs on into the next column."""
        follows_gear = self.columns.get(index - 1) is Column.GEAR and bool(trimmed(cells[index - 1] or ""))
        column = self.columns.get(index)
        # A unit may well be called Pistol, so a column that is read is doubted only in an overlong row.
        doubtful = column is None or (column is not Column.GEAR and len(cells) > len(self.headers))
        return follows_gear and doubtful and self.is_gear(cells[index] or "")
