"""One table as CSV, in the form that Excel opens correctly."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from typing import Final

from msgspec import Struct
from msgspec.structs import astuple

from domain.text.narration import Language
from server.exports.histories import MatchHistory, TournamentHistory
from server.exports.tables import COLUMNS, MatchTables, Table
from server.exports.writer import Exported, Writer
from server.replay.steps import in_steps

FORMULA: Final = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")
"""The start of what a spreadsheet may run. Japanese Excel takes the full-width signs too."""


class CsvWriter(Writer):
    def __init__(self, table: Table, language: Language) -> None:
        self._table, self._language = table, language

    def start(self) -> bytes:
        return csv_header(self._table)

    def add(self, history: MatchHistory) -> Iterator[bytes]:
        yield from map(csv_rows, in_steps(MatchTables(history, self._language).rows(self._table)))

    def finish(self, tournaments: Sequence[TournamentHistory], exported: Exported) -> Iterator[bytes]:
        if self._table is Table.STANDINGS:
            yield from (csv_rows(exported.standings(history.tournament)) for history in tournaments)


def csv_header(table: Table) -> bytes:
    *names, last = COLUMNS[table]
    # DuckDB that sees no quotes near the start of a file takes it to have none, and fails at a later one.
    header = ",".join([*names, f'"{last}"'])
    # Without the mark, Excel reads the file in the local code page.
    return codecs.BOM_UTF8 + header.encode() + b"\r\n"


def csv_rows(rows: Iterable[Struct]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_cell, astuple(row)) for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return value
