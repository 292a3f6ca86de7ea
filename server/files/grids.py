"""Finds a roster's cells in a CSV, TSV or xlsx file, and the row that heads them."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import Final

from server.files.causes import FileCause
from server.files.columns import REQUIRED, Column, column_of
from server.files.encodings import decode
from server.files.faults import FileError
from server.files.workbooks import MOST_COLUMNS, MOST_ROWS, Cell, Rows, is_workbook, read_workbook

_DELIMITERS: Final = ",;\t|"
_LAST_HEADER_ROW: Final = 50


def read_grid(content: bytes, name: str) -> tuple[int, Rows]:
    """The header's row number, and all the rows."""
    rows = (_workbook_rows if is_workbook(content) else _text_rows)(content, name)
    top = _header_row(rows)
    if top is None:
        raise FileError.of(name, None, FileCause.NO_HEADER)
    return top, rows


def _workbook_rows(content: bytes, name: str) -> Rows:
    sheets = read_workbook(content, name)
    scores = {title: _likeness(rows) for title, rows in sheets.items()}
    best = max(scores.values(), default=0)
    rosters = [title for title, score in scores.items() if score == best or _is_complete(sheets[title])]
    if len(rosters) > 1 and best > 1:
        raise FileError.of(name, None, FileCause.SEVERAL_ROSTERS, sheets=", ".join(rosters))
    return sheets[rosters[0]] if rosters else {}


def _text_rows(content: bytes, name: str) -> Rows:
    """The delimiter is the one that makes a header: counting them is misled by lists of gear."""
    text = decode(content, name)
    if not text.strip():
        raise FileError.of(name, None, FileCause.EMPTY)
    top = [line[:2000] for line in text.lstrip().split("\n", _LAST_HEADER_ROW)[:_LAST_HEADER_ROW]]
    delimiter = max(
        _DELIMITERS, key=lambda tried: _likeness(dict(enumerate(map(list, csv.reader(top, delimiter=tried)))))
    )
    rows = dict(islice(_delimited(text, delimiter, name), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise FileError.of(name, None, FileCause.TOO_MANY_ROWS, most=MOST_ROWS)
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
        raise FileError.of(name, line, FileCause.OPEN_QUOTE) from error


def _named_in(cells: list[Cell]) -> set[Column]:
    return {column for column in map(column_of, cells[:MOST_COLUMNS]) if column}


def _header_row(rows: Rows) -> int | None:
    """The first of the rows near the top that name the most columns."""
    top = max(islice(rows, _LAST_HEADER_ROW), key=lambda line: len(_named_in(rows[line])), default=None)
    return top if top is not None and len(_named_in(rows[top])) > 1 else None


def _likeness(rows: Rows) -> int:
    top = _header_row(rows)
    return 0 if top is None else len(_named_in(rows[top]))


def _is_complete(rows: Rows) -> bool:
    top = _header_row(rows)
    return top is not None and _named_in(rows[top]) >= set(REQUIRED)
