"""Every table as a sheet of an xlsx workbook. Rows wait on disk, since it can only be packed at the end."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from msgspec import Struct
from msgspec.structs import astuple
from xlsxwriter import Workbook

from domain.text.narration import Language
from server.exports.csv_files import FORMULA
from server.exports.histories import MatchHistory, TournamentHistory
from server.exports.tables import COLUMNS, MatchTables, Table
from server.exports.writer import Exported, Writer
from server.replay.steps import in_steps

MOST_ROWS: Final = 1_048_576
CHUNK_BYTES: Final = 256 * 1024
_WIDTHS: Final = {
    "narration": 90,
    **dict.fromkeys(("modifiers", "red", "blue", "result", "title", "loadout"), 36),
    **dict.fromkeys(("at", "created_at"), 25),
    **dict.fromkeys(("type", "rule", "unit", "unit_name", "target", "target_name", "team_name", "gear"), 18),
    **dict.fromkeys(("gear_type", "model", "attacker", "attacker_name"), 18),
}


class WorkbookWriter(Writer):
    def __init__(self, language: Language, *, with_standings: bool) -> None:
        self._language = language
        self._cleanup = ExitStack()
        scratch = TemporaryDirectory(prefix="flattop-xlsx-", ignore_cleanup_errors=True)
        self._path = Path(self._cleanup.enter_context(scratch)) / "workbook.xlsx"
        self._book = Workbook(self._path, {"constant_memory": True, "tmpdir": scratch.name})
        tables = [table for table in Table if with_standings or table is not Table.STANDINGS]
        self._sheets = {table: _Sheet(self._book, table) for table in tables}

    def add(self, history: MatchHistory) -> Iterator[bytes]:
        tables = MatchTables(history, self._language)
        for table, sheet in self._sheets.items():
            for rows in in_steps(tables.rows(table)):
                sheet.extend(rows)
                yield b""

    def finish(self, tournaments: Sequence[TournamentHistory], exported: Exported) -> Iterator[bytes]:
        for history in tournaments:
            self._sheets[Table.STANDINGS].extend(exported.standings(history.tournament))
        for sheet in self._sheets.values():
            sheet.offer_filters()
        self._book.use_zip64()
        self._book.close()
        packed = self._cleanup.enter_context(self._path.open("rb"))
        yield from iter(lambda: packed.read(CHUNK_BYTES), b"")

    def close(self) -> None:
        self._cleanup.close()


class _Sheet:
    """A table, which goes on in another sheet when one is full."""

    def __init__(self, book: Workbook, table: Table) -> None:
        self._book, self._table, self._pages = book, table, 0
        # Excel's own way to keep text from becoming a formula when its cell is edited.
        self._quoted = book.add_format({"quote_prefix": True})
        self._turn_page()

    def extend(self, rows: Iterable[Struct]) -> None:
        for row in rows:
            if self._rows == MOST_ROWS:
                self.offer_filters()
                self._turn_page()
            for column, value in enumerate(astuple(row)):
                if isinstance(value, str):
                    self._write_text(column, value)
                elif isinstance(value, bool):
                    self._page.write_boolean(self._rows, column, value)
                elif value is not None:
                    self._page.write_number(self._rows, column, value)
            self._rows += 1

    def offer_filters(self) -> None:
        self._page.autofilter(0, 0, self._rows - 1, len(COLUMNS[self._table]) - 1)

    def _write_text(self, column: int, text: str) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and not escape it.
            self._page.write_rich_string(self._rows, column, text[0], text[1], text[2:])
        else:
            self._page.write_string(self._rows, column, text, self._quoted if FORMULA.match(text) else None)

    def _turn_page(self) -> None:
        self._pages += 1
        self._rows = 1
        title = self._table.value if self._pages == 1 else f"{self._table} {self._pages}"
        self._page = self._book.add_worksheet(title)
        self._page.freeze_panes(1, 0)
        self._page.write_row(0, 0, COLUMNS[self._table], self._book.add_format({"bold": True}))
        for column, name in enumerate(COLUMNS[self._table]):
            self._page.set_column(column, column, _WIDTHS.get(name, len(name) + 5))
