"""An export: a selection of histories in a format, made a match at a time."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Final

from domain.text.narration import Language
from server.exports.archives import ArchiveWriter, FileWriter, ZipWriter, match_record
from server.exports.csv_files import CsvWriter
from server.exports.histories import MatchHistory, Selection
from server.exports.reports import ReportWriter
from server.exports.tables import Table
from server.exports.workbooks import WorkbookWriter
from server.exports.writer import Exported, Writer
from server.replay.single_file import replay_file


class Format(StrEnum):
    JSONL = auto()
    CSV = auto()
    XLSX = auto()
    TXT = auto()
    HTML = auto()
    ZIP = auto()


MEDIA_TYPES: Final = {
    "jsonl": "application/jsonl",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain",
    "html": "text/html",
    "zip": "application/zip",
}
"""By the file name's extension."""


@dataclass
class Export:
    """`table` is the one that a CSV holds. `done` counts the matches written so far."""

    selection: Selection
    format: Format
    table: Table = Table.EVENTS
    language: Language = Language.EN
    done: int = 0
    in_thread: Callable[..., Awaitable[Any]] = asyncio.to_thread

    @property
    def extension(self) -> str:
        a_file_a_match = self.format in (Format.JSONL, Format.HTML)
        return "zip" if a_file_a_match and not self.selection.single else self.format.value

    @property
    def file_name(self) -> str:
        table = f".{self.table}" if self.format is Format.CSV else ""
        return f"{self.selection.name}{table}.{self.extension}"

    async def chunks(self) -> AsyncGenerator[bytes, None]:
        """The work is done in a thread, a step at a time, so that others don't wait for all of it.

        An empty chunk comes between matches, when none is held in memory: the place to wait for a reader.
        """
        exported = Exported()
        with closing(self._writer()) as writer:
            yield writer.start()
            yield b""
            async for history in self.selection.matches:
                exported.note(history)
                async for chunk in self._stepping(writer.add(history)):
                    yield chunk
                self.done += 1
                if isinstance(writer, ArchiveWriter) and history.pictures:
                    async for digest, content in history.pictures():
                        yield await self.in_thread(writer.add_picture, history, digest, content)
                del history
                yield b""
            async for chunk in self._stepping(writer.finish(self.selection.tournaments, exported)):
                yield chunk

    async def _stepping(self, steps: Iterator[bytes]) -> AsyncIterator[bytes]:
        while (chunk := await self.in_thread(next, steps, None)) is not None:
            if chunk:
                yield chunk

    def _writer(self) -> Writer:
        single = self.selection.single
        match self.format:
            case Format.JSONL:
                return FileWriter(match_record) if single else ArchiveWriter()
            case Format.ZIP:
                return ArchiveWriter()
            case Format.CSV:
                return CsvWriter(self.table, self.language)
            case Format.XLSX:
                return WorkbookWriter(self.language, with_standings=bool(self.selection.tournaments))
            case Format.TXT:
                return ReportWriter(self.language)
            case Format.HTML:
                return FileWriter(self._replay) if single else ZipWriter(self._replay, ".html")

    def _replay(self, history: MatchHistory) -> Iterator[bytes]:
        return replay_file(history.match, history.events, self.language, history.delay_s, history.portraits)
