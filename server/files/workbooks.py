"""The cells of an .xlsx workbook, as the text that a person sees in them."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from typing import Any, Final, TypeAlias
from xml.etree.ElementTree import fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from msgspec import Struct
from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from server.files.causes import FileCause
from server.files.disk import MEGABYTE
from server.files.faults import FileError

MOST_UNPACKED_BYTES: Final = 8 * MEGABYTE
MOST_XML_TAGS: Final = 200_000
MOST_ROWS: Final = 2000
MOST_COLUMNS: Final = 64
MOST_SHEETS: Final = 20

Cell: TypeAlias = str | None
"""None is a date or an error, from which what was typed can't be had back."""

Rows: TypeAlias = dict[int, list[Cell]]
"""The rows that aren't empty, by their number."""

_MERGED: Final = re.compile(rb'mergeCell\s+ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_PADDED: Final = re.compile("0+")


class Grid(Struct, frozen=True):
    """`hidden` rows, by hand or by a filter, are among `rows`. `dates` are by row and place in it."""

    rows: Rows
    hidden: set[int] = set()
    dates: dict[tuple[int, int], datetime] = {}


def is_workbook(content: bytes) -> bool:
    """A zip, or the older container that .xls and any workbook with a password come in."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes, name: str) -> dict[str, Grid]:
    """Each visible sheet, by its title."""
    try:
        with ZipFile(BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            _require_modest(archive, name)
            return dict(_sheets(content, archive, name))
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise
        raise FileError.of(name, None, FileCause.NOT_A_WORKBOOK) from error


def _require_modest(archive: ZipFile, name: str) -> None:
    parts = archive.infolist()
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise FileError.of(name, None, FileCause.NOT_A_WORKBOOK)
    # The sizes that a zip states may be false, so each part is unpacked, but only so far.
    room, tags = MOST_UNPACKED_BYTES, 0
    for part in parts:
        with archive.open(part) as packed:
            unpacked = packed.read(room + 1)
        room, tags = room - len(unpacked), tags + unpacked.count(b"<")
        if tags > MOST_XML_TAGS:
            raise FileError.of(name, None, FileCause.TOO_MANY_CELLS, most=MOST_XML_TAGS)
        if room < 0:
            raise FileError.of(name, None, FileCause.UNPACKS_TOO_LARGE, most=MOST_UNPACKED_BYTES // MEGABYTE)


def _sheets(content: bytes, archive: ZipFile, name: str) -> Iterator[tuple[str, Grid]]:
    # Read-only mode streams. The other makes an object for every cell of a merged range, however vast.
    results, formulas = (
        load_workbook(BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (True, False)
    )
    if len(results.worksheets) > MOST_SHEETS:
        raise FileError.of(name, None, FileCause.TOO_MANY_SHEETS, most=MOST_SHEETS)
    sheet: Any
    for sheet, as_typed in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            grid, sheet_xml = _grid(sheet, as_typed, name), archive.read(sheet._worksheet_path)
            _fill_merged(grid.rows, sheet_xml)
            grid.hidden.update(_hidden_rows(sheet_xml))
            yield sheet.title, grid


def _grid(sheet: Any, as_typed: Any, name: str) -> Grid:
    grid = Grid({})
    for either in (sheet, as_typed):
        either.reset_dimensions()  # some programs state them wrongly
    both = zip(sheet.iter_rows(max_col=MOST_COLUMNS), as_typed.iter_rows(max_col=MOST_COLUMNS), strict=True)
    for number, (cells, typed) in enumerate(both, 1):
        filled = any(cell.value is not None for cell in typed)
        if number > (MOST_ROWS if filled else 4 * MOST_ROWS):  # formatting alone makes empty rows
            raise FileError.of(name, None, FileCause.TOO_MANY_ROWS, most=MOST_ROWS)
        if filled:
            grid.rows[number] = [_shown(cell, formula) for cell, formula in zip(cells, typed, strict=True)]
            for index, cell in enumerate(cells):
                if isinstance(cell.value, datetime):
                    grid.dates[number, index] = cell.value
    return grid


def _hidden_rows(sheet_xml: bytes) -> Iterator[int]:
    """openpyxl tells this only outside read-only mode."""
    number = 0
    for row in fromstring(sheet_xml).iterfind("{*}sheetData/{*}row"):
        number = int(float(row.get("r", number + 1)))
        if row.get("hidden") in ("1", "true") or float(row.get("ht", 1)) == 0:
            yield number


def _shown(cell: Any, formula: Any) -> Cell:
    match cell.value:
        case None:
            never_calculated = formula.data_type == "f" and cell.data_type == "n"
            return None if never_calculated else ""
        case str(text):
            return None if cell.data_type == "e" else unescape(text)
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number) if number == int(number):
            padded = _PADDED.fullmatch(cell.number_format)
            return str(int(number)).zfill(len(padded[0]) if padded else 0)
        case float(number):
            return str(number)
        case _:
            return None


def _fill_merged(rows: Rows, sheet_xml: bytes) -> None:
    """A cell merged downward, such as a team's name beside its rows, belongs to each of them."""
    room = MOST_ROWS * MOST_COLUMNS
    for merged in _MERGED.findall(sheet_xml):
        column, top, _, bottom = (bound or 0 for bound in range_boundaries(merged.decode()))
        below = range(top + 1, min(bottom, MOST_ROWS) + 1)
        room -= len(below)
        if room < 0:
            raise ValueError("merged ranges overlap")
        if top in rows and column <= MOST_COLUMNS:
            for number in filter(rows.__contains__, below):
                rows[number][column - 1] = rows[top][column - 1]
