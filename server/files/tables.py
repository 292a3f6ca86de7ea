"""The lines under a roster's header, each as the cells of its units by column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Final

from msgspec import Struct

from server.files import forms
from server.files.causes import FileCause
from server.files.columns import Column, column_of
from server.files.entrants import Entrant, Row, same_name
from server.files.faults import FileError, FileFault, FileFaults
from server.files.gear_lookup import says_nothing
from server.files.grids import read_grid
from server.files.headings import heading_of
from server.files.layouts import Layout, layout_under
from server.files.near_misses import Suits
from server.files.spelling import folded, narrowed, trimmed
from server.files.workbooks import Cell, Grid

DITTO_MARKS: Final = ("〃", "″", "”", '"', "同上", "↑", "ditto")
_COUNT: Final = re.compile(
    r"[0-9][0-9,.]* ?(units?|players?|teams?|人|名|体|機|ユニット|チーム)?", re.IGNORECASE
)
TOTAL: Final = re.compile(rf"((.* |sub-?)?totals?|.*[合小総集]計|計):? ?({_COUNT.pattern})?", re.IGNORECASE)
_UNDECIDED: Final = ("tbd", "tba", "未定", "特になし")
_NO_TEAM: Final = re.compile("noteam|チーム(なし|無し)|個人参加|無所属")
_NO_TEAM_ON_A_FORM: Final = re.compile("no|na|solo|individual|ない|ありません|ソロ|個人")
"""Whoever types up a roster may mean these as names."""


class Table(Struct, frozen=True):
    layout: Layout
    entrants: list[Entrant]
    notes: list[FileFault]


def read_table(content: bytes, faults: FileFaults, suits: Suits) -> Table:
    top, grid = read_grid(content, faults.name)
    headers = [trimmed(cell or "") for cell in grid.rows[top]]
    below = {line: cells for line, cells in grid.rows.items() if line > top}
    shown = {line: cells for line, cells in below.items() if line not in grid.hidden}

    def values(index: int) -> list[str]:
        return [text for cells in shown.values() if (text := text_at(cells, index))]

    layout, notes = layout_under(headers, top, values, suits, faults)
    table = Table(layout, [], [*notes, *hidden_runs(list(below), grid.hidden)])
    reader = _LineReader(top, layout, grid, table.notes, faults, suits)
    for line, cells in shown.items():
        if reader.is_header_again(line, cells):
            continue
        if reader.is_total(cells):
            table.notes.append(FileFault(line, FileCause.TOTAL_SKIPPED.worded()))
        elif entrant := reader.entrant(line, cells):
            if entrant.rows:
                table.entrants.append(entrant)
            elif entrant.address or entrant.sent or any(text_at(cells, at) for at in layout.columns):
                table.notes.append(FileFault(line, FileCause.NOBODY_NAMED.worded()))
    if not table.entrants and not faults:
        raise FileError.of(
            faults.name, top, FileCause.ALL_HIDDEN if below and not shown else FileCause.NO_UNITS
        )
    return table


def text_at(cells: Sequence[Cell], index: int) -> str:
    return trimmed(cells[index] or "") if index < len(cells) else ""


def hidden_runs(lines: list[int], hidden: set[int]) -> Iterator[FileFault]:
    for is_hidden, run in groupby(lines, hidden.__contains__):
        first, *rest = run
        if is_hidden:
            note = FileCause.HIDDEN_ROWS.worded(last=rest[-1]) if rest else FileCause.HIDDEN_ROW.worded()
            yield FileFault(first, note)


@dataclass(frozen=True)
class _LineReader:
    """`top` is the header's line."""

    top: int
    layout: Layout
    grid: Grid
    notes: list[FileFault]
    faults: FileFaults
    suits: Suits

    @cached_property
    def _naming(self) -> set[Column]:
        """The columns that say what a row is about."""
        return {self.layout.whose, Column.NAME} & set(self.layout.columns.values())

    @cached_property
    def _times(self) -> list[int]:
        return [index for index, header in enumerate(self.layout.headers) if forms.is_time(header)]

    @cached_property
    def _addresses(self) -> list[int]:
        return [index for index, header in enumerate(self.layout.headers) if forms.is_address(header)]

    def is_header_again(self, line: int, cells: list[Cell]) -> bool:
        """Lists that were pasted together each bring their own."""
        named = {
            index: column for index, cell in enumerate(cells) if cell and (column := self._heads(cell, index))
        }
        if not set(named.values()) >= self._naming:
            return False
        if not named.items() <= self.layout.columns.items():
            self.faults.add(line, FileCause.OTHER_HEADER, first=self.top)
        return True

    def _heads(self, cell: str, index: int) -> Column | None:
        """`Player 1` is a name, unless the header says just that."""
        if folded(cell[:200]) == folded(self._header(index)[:200]):
            return self.layout.columns.get(index)
        heading = heading_of(cell) if column_of(cell) else None
        if heading is None:
            return None
        is_somebody = heading.number is not None and heading.column in (Column.TEAM, Column.PLAYER)
        return None if is_somebody else heading.column

    def is_total(self, cells: list[Cell]) -> bool:
        """It says so, and has at most a count where a player's name and a unit's would be."""
        texts = [narrowed((cell or "")[:200]) for cell in cells]
        columns = self.layout.columns
        names = (text for index, text in enumerate(texts) if text and columns.get(index) in self._naming)
        return all(_COUNT.fullmatch(name) or TOTAL.fullmatch(name) for name in names) and any(
            map(TOTAL.fullmatch, texts)
        )

    def entrant(self, line: int, cells: list[Cell]) -> Entrant | None:
        """None if it has a fault."""
        before = len(self.faults)
        self._check(line, cells)
        if len(self.faults) > before:
            return None
        rows = self._rows(line, cells)
        addresses = (narrowed(text_at(cells, index)).casefold() for index in self._addresses)
        stamps = (
            str(self.grid.dates.get((line, index), text_at(cells, index))) for index in self._times[::-1]
        )
        address, sent = next((one for one in addresses if "@" in one), ""), next(filter(None, stamps), "")
        alias = same_name("".join(text_at(cells, index) for index in self.layout.other_names))
        return Entrant(rows, address, sent, alias) if len(self.faults) == before else None

    def _rows(self, line: int, cells: list[Cell]) -> list[Row]:
        layout = self.layout
        shared = self._by_column(cells, [*layout.places(Column.TEAM), *layout.places(Column.SIDE)])
        players = self._players(line, cells)
        first = next(iter(players.values()), "")
        is_alone = False
        if Column.TEAM in shared and self._names_no_team(shared[Column.TEAM]):
            shared[Column.TEAM] = first if len(layout.people) > 1 else ""
            is_alone = bool(first) and len(layout.people) == 1
            if shared[Column.TEAM]:
                self.notes.append(FileFault(line, FileCause.NO_TEAM.worded(name=first)))
        units = [
            {**self._by_column(cells, places), Column.PLAYER: players.get(owner, first)}
            for places, owner in zip(layout.units, layout.owners, strict=True)
            if self._has_unit(line, cells, places)
        ]
        listed = [{Column.PLAYER: name} for name in players.values() if len(players) > 1 or not units]
        read = (dict.fromkeys(Column, "") | shared | part for part in [*listed, *units] or [{}])
        return [Row(line, one, is_alone=is_alone) for one in read if any(one.values())]

    def _players(self, line: int, cells: list[Cell]) -> dict[int, str]:
        """The names that are given, by their place among the layout's people."""
        people, players = self.layout.people, dict[int, str]()
        for at, places in enumerate(people):
            name = " ".join(filter(None, (text_at(cells, index) for index in places)))
            if len(people) > 1 and all(_is_left_blank(text_at(cells, index)) for index in places):
                continue
            if same_name(name) in map(same_name, players.values()):
                self.notes.append(FileFault(line, FileCause.TWICE_IN_A_ROW.worded(name=name)))
            players[at] = name
        return players

    def _names_no_team(self, answer: str) -> bool:
        """In a roster that was typed up, an empty cell may be meant as the one above, and so is a fault."""
        if self._times and (not answer or _NO_TEAM_ON_A_FORM.fullmatch(folded(answer))):
            return True
        return bool(answer) and (_is_left_blank(answer) or bool(_NO_TEAM.fullmatch(folded(answer))))

    def _has_unit(self, line: int, cells: list[Cell], places: list[int]) -> bool:
        name, *rest = places
        stated = [index for index in rest if not _is_left_blank(text_at(cells, index))]
        if len(self.layout.units) == 1 and (stated or not self._times):
            return bool(stated or text_at(cells, name))
        # A form may insist on an answer, and get "none".
        is_named = not _is_left_blank(text_at(cells, name))
        if stated and not is_named:
            self.faults.add(
                line, FileCause.NAMELESS_UNIT, key=self._header(name), other=self._header(stated[0])
            )
        return is_named

    def _by_column(self, cells: list[Cell], places: list[int]) -> dict[Column, str]:
        read: dict[Column, str] = {}
        for index in places:
            column = self.layout.columns[index]
            read[column] = trimmed(f"{read.get(column, '')}\n{text_at(cells, index)}")
        return read

    def _header(self, index: int) -> str:
        return self.layout.headers[index] if index < len(self.layout.headers) else ""

    def _check(self, line: int, cells: list[Cell]) -> None:
        columns = self.layout.columns
        for index, cell in enumerate(cells):
            text, header = trimmed(cell or ""), self._header(index)
            if text and not header and index > min(columns):  # row numbers come first
                self.faults.add(line, FileCause.CELL_WITHOUT_COLUMN, value=cell)
            elif text and self._has_spilt(cells, index):
                self.faults.add(line, FileCause.SPILT_GEAR, value=text, header=header)
            elif index not in columns:
                continue
            elif cell is None:
                self.faults.add(line, FileCause.CELL_NOT_TEXT, key=header)
            elif text in DITTO_MARKS:
                self.faults.add(line, FileCause.DITTO, key=header, value=text)

    def _has_spilt(self, cells: list[Cell], index: int) -> bool:
        """A list of gear with no quotes around it runs on into the next column."""
        columns, width = self.layout.columns, len(self.layout.headers)
        follows_gear = columns.get(index - 1) is Column.GEAR and bool(text_at(cells, index - 1))
        column = columns.get(index)
        # A unit may well be called Pistol, so a column that is read is doubted only in a ragged row.
        is_ragged = len(cells) > width or (len(cells) < width and len(self.layout.units) > 1)
        doubtful = column is None or (column is not Column.GEAR and is_ragged)
        return follows_gear and doubtful and self.suits(Column.GEAR, cells[index] or "")


def _is_left_blank(text: str) -> bool:
    return says_nothing(text) or folded(text) in _UNDECIDED
