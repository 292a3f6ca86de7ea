"""Records as files, and zips that hold a file for each match."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from domain.tournament.fold import project
from server.exports.csv_files import csv_header, csv_rows
from server.exports.histories import MatchHistory, TournamentHistory, file_stem
from server.exports.summary_rows import StandingRow
from server.exports.tables import Table
from server.exports.writer import Exported, Writer

RECORD_SUFFIX: Final = ".jsonl"
STANDINGS_SUFFIX: Final = ".standings.csv"
_READABLE_FILE: Final = 0o100644 << 16

Render: TypeAlias = Callable[[MatchHistory], Iterator[bytes]]


def record_file(events: Iterable[Recorded[object]], receipt: Receipt | None) -> bytes:
    return b"".join(b"%b\n" % entry.line for entry in (*events, receipt) if entry)


def match_record(history: MatchHistory) -> Iterator[bytes]:
    yield record_file(history.events, history.receipt)


def standings_file(rows: Iterable[StandingRow]) -> bytes:
    return csv_header(Table.STANDINGS) + csv_rows(rows)


class FileWriter(Writer):
    """The file of a single match."""

    def __init__(self, render: Render) -> None:
        self._render = render

    def add(self, history: MatchHistory) -> Iterator[bytes]:
        return self._render(history)


class ZipWriter(Writer):
    """Members are named by id, so nothing that a person typed reaches a path."""

    def __init__(self, render: Render, suffix: str) -> None:
        self._render, self._suffix = render, suffix
        self._outlet = _Outlet()
        self._zip = ZipFile(self._outlet, "w")

    def add(self, history: MatchHistory) -> Iterator[bytes]:
        stem = file_stem(history.match.id, history.private)
        chunks = []
        for chunk in self._render(history):
            chunks.append(chunk)
            yield b""
        yield self.add_file(stem, history.match.at, b"".join(chunks))

    def add_file(self, stem: str, at: str, content: bytes) -> bytes:
        """A match's file that is already made."""
        return self._member(f"matches/{stem}{self._suffix}", at, content)

    def finish(self, tournaments: Sequence[TournamentHistory], exported: Exported) -> Iterator[bytes]:
        self._zip.close()
        yield self._outlet.drain()

    def _member(self, name: str, at: str, content: bytes) -> bytes:
        # A zip can date nothing outside these years.
        year, month, day = min(max(int(at[:4]), 1980), 2107), int(at[5:7]), int(at[8:10])
        member = ZipInfo(name, (year, month, day, int(at[11:13]), int(at[14:16]), 0))
        member.external_attr = _READABLE_FILE
        self._zip.writestr(member, content, ZIP_DEFLATED)
        return self._outlet.drain()


class ArchiveWriter(ZipWriter):
    """Every match's record, pictures and portraits, and every tournament's record with its standings."""

    def __init__(self) -> None:
        super().__init__(match_record, RECORD_SUFFIX)

    def add(self, history: MatchHistory) -> Iterator[bytes]:
        yield from super().add(history)
        match = history.match
        # They are numbered, as two ids may differ only in case, which many disks ignore.
        for number, (unit, content) in enumerate(sorted(history.portraits.items()), 1):
            yield self._member(f"portraits/{match.id}/{number}.{unit}.jpg", match.at, content)

    def add_picture(self, history: MatchHistory, digest: str, content: bytes) -> bytes:
        return self._member(f"pictures/{history.match.id}/{digest}.jpg", history.match.at, content)

    def finish(self, tournaments: Sequence[TournamentHistory], exported: Exported) -> Iterator[bytes]:
        for history in tournaments:
            events = history.borne_out_by(exported.seqs)
            stem, last = f"tournaments/{file_stem(history.tournament.id, history.private)}", events[-1]
            yield self._member(stem + RECORD_SUFFIX, last.at, record_file(events, history.receipt_at(last)))
            table = standings_file(exported.standings(project(events)))
            yield self._member(stem + STANDINGS_SUFFIX, last.at, table)
        yield from super().finish(tournaments, exported)


class _Outlet:
    """It can't seek, so ZipFile never goes back over what has been sent."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, content: bytes, /) -> int:
        self._written.append(content)
        return len(content)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def drain(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)
