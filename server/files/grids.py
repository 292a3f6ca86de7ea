"""Finds a table's cells in a CSV, TSV or xlsx file, and the row that heads them."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice
from typing import Final, NamedTuple, TypeAlias

from server.files.causes import FileCause
from server.files.columns import Column
from server.files.encodings import decode
from server.files.faults import FileError
from server.files.headings import heading_of
from server.files.workbooks import MOST_COLUMNS, MOST_ROWS, Cell, Grid, Rows, is_workbook, read_workbook

_DELIMITERS: Final = ",;\t|"
_FENCE: Final = "```"
"""It comes with a list that was copied from a chat."""
_LAST_HEADER_ROW: Final = 50
_WHOSE: Final = (Column.TEAM, Column.PLAYER)


class Likeness(NamedTuple):
    """How much a row is like a header."""

    is_complete: bool
    kinds: int
    is_no_title: bool = False


Judge: TypeAlias = Callable[[list[Cell]], Likeness]


def read_grid(content: bytes, name: str) -> tuple[int, Grid]:
    """A roster's header's row number, and all the rows."""
    grid = _roster_sheet(content, name) if is_workbook(content) else Grid(text_rows(content, name, _likeness))
    top, _ = header_row(grid.rows, _likeness)
    if top is None:
        raise FileError.of(name, None, FileCause.NO_HEADER)
    return top, grid


def _roster_sheet(content: bytes, name: str) -> Grid:
    sheets = read_workbook(content, name)
    scores = {title: header_row(grid.rows, _likeness)[1] for title, grid in sheets.items()}
    best = max(scores.values(), default=None)
    rosters = [
        title for title, score in scores.items() if score.is_complete or (score.kinds and score == best)
    ]
    if len(rosters) > 1:
        raise FileError.of(name, None, FileCause.SEVERAL_ROSTERS, sheets=", ".join(rosters))
    return sheets[rosters[0]] if rosters else Grid({})


def text_rows(content: bytes, name: str, judge: Judge) -> Rows:
    """The delimiter is the one that makes a header: counting them is misled by lists of gear."""
    text = decode(content, name)
    if not text.strip():
        raise FileError.of(name, None, FileCause.EMPTY)
    top = [line[:2000] for line in text.lstrip().split("\n", _LAST_HEADER_ROW)[:_LAST_HEADER_ROW]]
    delimiter = max(_DELIMITERS, key=lambda tried: _fit(top, tried, judge))
    rows = dict(islice(_delimited(text, delimiter, name), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise FileError.of(name, None, FileCause.TOO_MANY_ROWS, most=MOST_ROWS)
    return rows


def _fit(lines: list[str], delimiter: str, judge: Judge) -> tuple[Likeness, int]:
    rows: Rows = dict(enumerate(map(list, csv.reader(lines, delimiter=delimiter))))
    top, likeness = header_row(rows, judge)
    return likeness, 0 if top is None else len(rows[top])


def _delimited(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[Cell]]]:
    # Strict, or a quote left open would swallow the rows after it. Spaces after a closing one are harmless.
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells) and not (len(cells) == 1 and cells[0].startswith(_FENCE)):
                yield line, list(cells[:MOST_COLUMNS])
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError.of(name, line, FileCause.OPEN_QUOTE) from error


def _likeness(cells: list[Cell]) -> Likeness:
    """`Team 1` and `Player 1` may well be somebody's names, so they count for less than a header."""
    found = [heading for cell in cells[:MOST_COLUMNS] if cell and (heading := heading_of(cell))]
    found = [heading for heading in found if heading.column is not Column.TEAM or heading.number is None]
    whose = [one for one in found if one.number is None and (one.is_bare_name or one.column in _WHOSE)]
    kinds = len({(heading.column, heading.is_bare_name) for heading in found})
    has_player = any(heading.is_plain and heading.column is Column.PLAYER for heading in whose)
    has_unit = any(heading.is_plain and heading.column is Column.NAME for heading in found)
    is_no_title = any(heading.noun != "list" for heading in found)  # as `Teams` may be, above `Name`
    is_a_team = sum(heading.column is Column.PLAYER for heading in found) > 1
    return Likeness(has_player and has_unit, kinds if whose or is_a_team or kinds > 1 else 0, is_no_title)


def header_row(rows: Rows, judge: Judge) -> tuple[int | None, Likeness]:
    """The first of the rows near the top that are most like a header."""
    scores = {line: judge(rows[line]) for line in islice(rows, _LAST_HEADER_ROW)}
    top = max(scores, key=scores.__getitem__, default=None)
    return (top, scores[top]) if top is not None and scores[top].kinds else (None, Likeness(False, 0))
