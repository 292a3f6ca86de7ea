"""A record as a file: one event a line, and perhaps a receipt at the end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from domain.record.lines import Recorded, Unreadable, but_the_last, read_line
from domain.record.receipt import Receipt
from server.files.causes import FileCause
from server.files.disk import MEGABYTE, read_bounded, require_within, whole_file
from server.files.encodings import decode
from server.files.faults import FileError

MOST_RECORD_BYTES: Final = 256 * MEGABYTE
_LINE: Final = re.compile(r"\S[^\n]*")


class _ReceiptLine(Struct, forbid_unknown_fields=True):
    receipt: Receipt


class Lines(Sequence[bytes]):
    """Those of a text that aren't empty, as UTF-8.

    Each is found only when it is reached, so a reader that stops at a bad one has paid for none after it.
    """

    def __init__(self, text: str) -> None:
        self._text = text

    def __iter__(self) -> Iterator[bytes]:
        return (found[0].rstrip().encode() for found in _LINE.finditer(self._text))

    def __bool__(self) -> bool:
        return _LINE.search(self._text) is not None

    def __len__(self) -> int:
        return sum(1 for _ in _LINE.finditer(self._text))

    def __getitem__(self, index: Any) -> Any:
        if self and index == 0:
            return next(iter(self))
        if self and index == -1:
            text = self._text.rstrip()
            return text[text.rfind("\n") + 1 :].lstrip().encode()
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def number_of(self, index: int) -> int:
        """Where in the file a line is, counting the empty ones."""
        found = next(islice(_LINE.finditer(self._text), index, None))
        return self._text.count("\n", 0, found.start()) + 1


class RecordFile(Struct, frozen=True):
    name: str
    lines: Lines

    def decoded(self) -> tuple[list[Recorded], Receipt | None]:
        """The events and the receipt, taken on trust: checking them is the work of `verify`."""
        receipt = _receipt_in(self.lines[-1])
        events: list[Recorded] = []
        for line in self.lines if receipt is None else but_the_last(self.lines):
            try:
                events.append(read_line(line))
            except Unreadable as error:
                number = self.lines.number_of(len(events))
                raise FileError.of(self.name, number, FileCause.NOT_AN_EVENT, detail=error) from error
        if not events:
            raise FileError.of(self.name, None, FileCause.NO_EVENTS)
        return events, receipt


def read_record(path: Path) -> RecordFile:
    return parse_record(read_bounded(path, MOST_RECORD_BYTES), str(path))


def parse_record(content: bytes, name: str) -> RecordFile:
    require_within(len(content), MOST_RECORD_BYTES, name)
    lines = Lines(decode(content, name))
    if not lines:
        raise FileError.of(name, None, FileCause.EMPTY)
    return RecordFile(name, lines)


def write_record(path: Path, events: Iterable[Recorded], *, inputs: Iterable[Path] = ()) -> None:
    with whole_file(path, inputs=inputs) as file:
        file.writelines(recorded.line + b"\n" for recorded in events)


def _receipt_in(line: bytes) -> Receipt | None:
    try:
        return msgspec.json.decode(line, type=_ReceiptLine).receipt
    except (msgspec.DecodeError, RecursionError):
        return None
