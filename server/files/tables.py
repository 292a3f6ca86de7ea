"""Finds a roster's table in a CSV, TSV or xlsx file: its header, its columns and its rows."""

import csv
import re
from collections.abc import Iterator
from enum import StrEnum, auto
from io import StringIO
from itertools import islice
from typing import Final

from msgspec import Struct

from server.files.encodings import decode
from server.files.mistakes import FileError, Mistake, Mistakes
from server.files.slips import Slip
from server.files.spelling import folded, nearest, trimmed
from server.files.workbooks import MOST_COLUMNS, MOST_ROWS, Cell, Rows, is_workbook, read_workbook


class Column(StrEnum):
    TEAM = auto()
    PLAYER = auto()
    SIDE = auto()
    NAME = auto()
    SCALE = auto()
    MODEL = auto()
    GEAR = auto()


JAPANESE_HEADERS: Final = {
    Column.TEAM: "チーム",
    Column.PLAYER: "プレイヤー",
    Column.SIDE: "陣営",
    Column.NAME: "名前",
    Column.SCALE: "サイズ",
    Column.MODEL: "機種",
    Column.GEAR: "装備",
}
_OTHER_HEADERS: Final = {
    Column.TEAM: ("team name", "チーム名"),
    Column.PLAYER: (
        "player name",
        "owner",
        "プレイヤー名",
        "プレーヤー",
        "プレーヤー名",
        "参加者",
        "オーナー",
        "選手",
        "選手名",
    ),
    Column.SIDE: ("サイド", "軍"),
    Column.NAME: ("unit", "unit name", "ユニット", "ユニット名", "機体名", "ドール名", "名称"),
    Column.SCALE: ("size", "スケール"),
    Column.MODEL: ("モデル", "機体"),
    Column.GEAR: (
        "equipment",
        "weapon",
        "weapons",
        "ability",
        "abilities",
        "武器",
        "武装",
        "能力",
        "特殊能力",
    ),
}
_COLUMNS: Final = {
    folded(header): column
    for column in Column
    for header in (column, JAPANESE_HEADERS[column], *_OTHER_HEADERS[column])
}
_REQUIRED: Final = (Column.PLAYER, Column.NAME)
_ASIDE: Final = re.compile(r"(\(.{0,40}\)|[*:※.]|[0-9]){1,4}$")
"""As in `Scale (cm)`, `Name*` and `Gear 2`."""
_DITTO_MARKS: Final = ("〃", "″", "”", '"', "同上", "↑", "ditto")
_DELIMITERS: Final = ",;\t|"
_LAST_HEADER_ROW: Final = 50


class Row(Struct, frozen=True):
    """A column that the file lacks is empty. Gear from several columns is on a line each."""

    line: int
    cells: dict[Column, str]


class Table(Struct, frozen=True):
    rows: list[Row]
    notes: list[Mistake]


def read_table(content: bytes, mistakes: Mistakes) -> Table:
    rows = (_workbook_rows if is_workbook(content) else _text_rows)(content, mistakes.name)
    top = _header_row(rows)
    if top is None:
        raise FileError.of(mistakes.name, None, Slip.NO_HEADER)
    headers = [trimmed(cell or "") for cell in rows[top]]
    columns = _columns(headers, top, mistakes)
    mistakes.raise_any()
    body = (
        _row(line, cells, columns, headers, mistakes)
        for line, cells in rows.items()
        if line > top and not _is_header_again(line, cells, columns, top, mistakes)
    )
    filled = [row for row in body if row is not None and any(row.cells.values())]
    if not filled and not mistakes:
        raise FileError.of(mistakes.name, top, Slip.NO_UNITS)
    ignored = [header for index, header in enumerate(headers) if header and index not in columns]
    return Table(filled, [Mistake(top, Slip.IGNORED_COLUMN.worded(header=header)) for header in ignored])


def _workbook_rows(content: bytes, name: str) -> Rows:
    sheets = read_workbook(content, name)
    scores = {title: _likeness(rows) for title, rows in sheets.items()}
    best = max(scores.values(), default=0)
    rosters = [title for title, score in scores.items() if score == best or _is_complete(sheets[title])]
    if len(rosters) > 1 and best > 1:
        raise FileError.of(name, None, Slip.SEVERAL_ROSTERS, sheets=", ".join(rosters))
    return sheets[rosters[0]] if rosters else {}


def _text_rows(content: bytes, name: str) -> Rows:
    """The delimiter is the one that makes a header: counting them is misled by lists of gear."""
    text = decode(content, name)
    if not text.strip():
        raise FileError.of(name, None, Slip.EMPTY)
    top = [line[:2000] for line in text.lstrip().split("\n", _LAST_HEADER_ROW)[:_LAST_HEADER_ROW]]
    delimiter = max(
        _DELIMITERS, key=lambda tried: _likeness(dict(enumerate(map(list, csv.reader(top, delimiter=tried)))))
    )
    rows = dict(islice(_delimited(text, delimiter, name), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise FileError.of(name, None, Slip.TOO_MANY_ROWS, most=MOST_ROWS)
    return rows


def _delimited(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[Cell]]]:
    # Strict, or a quote left open would swallow the rows after it. Spaces after a closing one are harmless.
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                yield line, list(cells[:MOST_COLUMNS])
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError.of(name, line, Slip.OPEN_QUOTE) from error


def _column_of(header: Cell) -> Column | None:
    return _COLUMNS.get(_ASIDE.sub("", folded(header[:100]))) if header else None


def _named_in(cells: list[Cell]) -> set[Column]:
    return {column for column in map(_column_of, cells[:MOST_COLUMNS]) if column}


def _header_row(rows: Rows) -> int | None:
    """The first of the rows near the top that name the most columns."""
    top = max(islice(rows, _LAST_HEADER_ROW), key=lambda line: len(_named_in(rows[line])), default=None)
    return top if top is not None and len(_named_in(rows[top])) > 1 else None


def _likeness(rows: Rows) -> int:
    top = _header_row(rows)
    return 0 if top is None else len(_named_in(rows[top]))


def _is_complete(rows: Rows) -> bool:
    top = _header_row(rows)
    return top is not None and _named_in(rows[top]) >= set(_REQUIRED)


def _columns(headers: list[str], line: int, mistakes: Mistakes) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    misspelt = set()
    for index, header in enumerate(headers):
        column = _column_of(header)
        if column in columns.values() and column is not Column.GEAR:
            mistakes.add(line, Slip.DUPLICATE_COLUMN, column=header)
        elif column is not None:
            columns[index] = column
    for header in headers:
        likely = nearest(header, _COLUMNS, 0.75) if header and _column_of(header) is None else None
        if likely and (_COLUMNS[likely] is Column.GEAR or _COLUMNS[likely] not in columns.values()):
            mistakes.add(line, Slip.UNKNOWN_COLUMN, Slip.LIKELY.worded(likely=likely), header=header)
            misspelt.add(_COLUMNS[likely])
    for column in _REQUIRED:
        if column not in {*columns.values(), *misspelt}:
            mistakes.add(line, Slip.MISSING_COLUMN, column=column, japanese=JAPANESE_HEADERS[column])
    return columns


def _is_header_again(
    line: int, cells: list[Cell], columns: dict[int, Column], top: int, mistakes: Mistakes
) -> bool:
    """Lists that were pasted together each bring their own."""
    named = {index: column for index, cell in enumerate(cells) if (column := _column_of(cell))}
    if not set(named.values()) >= set(_REQUIRED):
        return False
    if not named.items() <= columns.items():
        mistakes.add(line, Slip.OTHER_HEADER, first=top)
    return True


def _row(
    line: int, cells: list[Cell], columns: dict[int, Column], headers: list[str], mistakes: Mistakes
) -> Row | None:
    before, read = len(mistakes), dict.fromkeys(Column, "")
    for index, cell in enumerate(cells):
        column = columns.get(index)
        if column is None:
            has_header = index < len(headers) and headers[index]
            if cell and trimmed(cell) and not has_header and index > min(columns):  # row numbers come first
                mistakes.add(line, Slip.CELL_WITHOUT_COLUMN, value=cell)
        elif cell is None:
            mistakes.add(line, Slip.CELL_NOT_TEXT, key=headers[index])
        elif trimmed(cell) in _DITTO_MARKS:
            mistakes.add(line, Slip.DITTO, key=headers[index], value=trimmed(cell))
        else:
            read[column] = trimmed(f"{read[column]}\n{cell}")
    return Row(line, read) if len(mistakes) == before else None
