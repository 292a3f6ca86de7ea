"""A record as a file: one event a line, and perhaps a receipt at the end."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from domain.record.lines import Recorded, Unreadable, read_line
from domain.record.receipt import Receipt
from server.files.causes import FileCause
from server.files.disk import MEGABYTE, read_bounded, require_within, whole_file
from server.files.encodings import decode
from server.files.faults import FileError

MOST_RECORD_BYTES: Final = 256 * MEGABYTE


class _ReceiptLine(Struct, forbid_unknown_fields=True):
    receipt: Receipt


class RecordFile(Struct, frozen=True):
    """The lines that aren't empty, as UTF-8. `numbers` says where in the file each one is."""

    name: str
    lines: tuple[bytes, ...]
    numbers: tuple[int, ...]

    def decoded(self) -> tuple[list[Recorded], Receipt | None]:
        """The events and the receipt, taken on trust: checking them is the work of `verify`."""
        receipt = _receipt_in(self.lines[-1])
        lines = self.lines if receipt is None else self.lines[:-1]
        events = []
        for number, line in zip(self.numbers, lines, strict=False):
            try:
                events.append(read_line(line))
            except Unreadable as error:
                raise FileError.of(self.name, number, FileCause.NOT_AN_EVENT, detail=error) from error
        if not events:
            raise FileError.of(self.name, None, FileCause.NO_EVENTS)
        return events, receipt


def read_record(path: Path) -> RecordFile:
    return parse_record(read_bounded(path, MOST_RECORD_BYTES), str(path))


def parse_record(content: bytes, name: str) -> RecordFile:
    require_within(len(content), MOST_RECORD_BYTES, name)
    stripped = (line.strip() for line in decode(content, name).split("\n"))
    numbered = {number: line.encode() for number, line in enumerate(stripped, 1) if line}
    if not numbered:
        raise FileError.of(name, None, FileCause.EMPTY)
    return RecordFile(name, tuple(numbered.values()), tuple(numbered))


def write_record(path: Path, events: Iterable[Recorded], *, inputs: Iterable[Path] = ()) -> None:
    with whole_file(path, inputs=inputs) as file:
        file.writelines(recorded.line + b"\n" for recorded in events)


def _receipt_in(line: bytes) -> Receipt | None:
    try:
        return msgspec.json.decode(line, type=_ReceiptLine).receipt
    except (msgspec.DecodeError, RecursionError):
        return None
