"""The records in a file: a zip of them, or one alone. Nothing is ever unpacked to disk."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from domain.model.vocabulary import Translated
from domain.text.narration import Language, terms
from server.exports.archives import RECORD_SUFFIX, STANDINGS_SUFFIX
from server.exports.histories import is_marked_private
from server.files.disk import MEGABYTE, read_bounded, require_within
from server.files.faults import FileError, FileFault
from server.files.records import MOST_RECORD_BYTES, parse_record
from server.terminal import printable

MOST_ARCHIVE_BYTES: Final = 512 * MEGABYTE
MOST_MEMBERS: Final = 20_000
# Every line has a hash, which doesn't compress, so real records shrink to about a sixth.
MOST_EXPANSION: Final = 40
_SHEET_SUFFIXES: Final = (".yaml", ".yml")
_LISTING_MARK: Final = b"PK\x01\x02"
_ENCRYPTED: Final = 0x1
_LITTER: Final = re.compile(r"(^|/)(__MACOSX/.*|\.DS_Store|Thumbs\.db|desktop\.ini)$|/$")
_PICTURE: Final = re.compile(r"(?:^|/)pictures/(?P<match>[^/]+)/(?P<digest>[0-9a-f]{64})\.jpg$")
_PORTRAIT: Final = re.compile(r"(?:^|/)portraits/(?P<match>[^/]+)/[0-9]+\.(?P<unit>[^/]+)\.jpg$")
_ODD_NAME: Final = re.compile(r"^/|(^|/)\.\.(/|$)|[\\:\x00-\x1f\x7f]|.{256}")


@dataclass(frozen=True)
class Member:
    """`label` is what messages call it. It is `marked_private` by its own name, or by its zip's."""

    name: str
    label: str
    read: Callable[[], bytes]
    marked_private: bool

    def lines(self) -> Sequence[bytes]:
        return parse_record(self.read(), self.label).lines


@dataclass(frozen=True)
class Archive:
    """`standings` are by the name of the record that they go with.

    `pictures` are by match and hash, and `portraits` by match and unit.
    """

    name: str
    records: list[Member]
    standings: dict[str, Member]
    zipped: bool
    pictures: dict[str, dict[str, Member]] = field(default_factory=dict)
    portraits: dict[str, dict[str, Member]] = field(default_factory=dict)

    def portraits_of(self, match_id: str) -> dict[str, bytes]:
        return {unit: member.read() for unit, member in self.portraits.get(match_id, {}).items()}


def worded(key: str, /, **values: object) -> Translated:
    return Translated(*(printable(terms(tongue).say(f"archive.{key}", values)) for tongue in Language))


def unusable(name: str, key: str, /, **values: object) -> FileError:
    return FileError(name, [FileFault(None, worded(key, **values))])


def read_archive(path: Path) -> Archive:
    return parse_archive(read_bounded(path, MOST_ARCHIVE_BYTES), str(path))


def parse_archive(content: bytes, name: str) -> Archive:
    if name.lower().endswith(_SHEET_SUFFIXES):
        raise unusable(name, "score_sheet")
    if not content.startswith(b"PK"):
        return Archive(name, [Member(name, name, lambda: content, is_marked_private(name))], {}, zipped=False)
    # Before the list of files is read, which takes ten times its size. A few marks may be there by chance.
    if content.count(_LISTING_MARK) > 2 * MOST_MEMBERS:
        raise unusable(name, "too_many", most=MOST_MEMBERS)
    with _unpacking(name):
        packed = ZipFile(BytesIO(content))
    members = {entry.filename: _member(packed, entry, name) for entry in _entries(packed, len(content), name)}
    records = [member for member in members.values() if member.name.lower().endswith(RECORD_SUFFIX)]
    tables = {record.name[: -len(RECORD_SUFFIX)] + STANDINGS_SUFFIX: record.name for record in records}
    if not records:
        raise unusable(name, "empty")
    pictures, portraits = _taken_out(members, _PICTURE, name), _taken_out(members, _PORTRAIT, name)
    if strangers := members.keys() - tables.keys() - set(tables.values()):
        raise unusable(name, "stranger", member=min(strangers))
    standings = {record: members[table] for table, record in tables.items() if table in members}
    return Archive(name, records, standings, zipped=True, pictures=pictures, portraits=portraits)


def _taken_out(members: dict[str, Member], kind: re.Pattern[str], name: str) -> dict[str, dict[str, Member]]:
    """The members of one kind, by the two groups of its pattern."""
    taken: dict[str, dict[str, Member]] = {}
    for found in filter(None, map(kind.search, list(members))):
        match_id, key = found.groups()
        if key in taken.setdefault(match_id, {}):
            raise unusable(name, "twice", member=found.string)
        taken[match_id][key] = members.pop(found.string)
    return taken


def _entries(packed: ZipFile, size: int, name: str) -> Iterator[ZipInfo]:
    entries, seen = packed.infolist(), set()
    if len(entries) > MOST_MEMBERS:
        raise unusable(name, "too_many", most=MOST_MEMBERS)
    if sum(entry.file_size for entry in entries) > MOST_EXPANSION * size + MEGABYTE:
        raise unusable(name, "bomb")
    for entry in entries:
        if _ODD_NAME.search(entry.orig_filename):
            raise unusable(name, "odd_name", member=entry.orig_filename[:200])
        if _LITTER.search(entry.filename):
            continue
        if entry.filename.casefold() in seen:
            raise unusable(name, "twice", member=entry.filename)
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise unusable(name, "packing", member=entry.filename)
        require_within(entry.file_size, MOST_RECORD_BYTES, _label(name, entry))
        seen.add(entry.filename.casefold())
        yield entry


def _member(packed: ZipFile, entry: ZipInfo, name: str) -> Member:
    marked = is_marked_private(name) or is_marked_private(entry.filename)
    return Member(entry.filename, _label(name, entry), partial(_unpacked, packed, entry, name), marked)


def _label(name: str, entry: ZipInfo) -> str:
    return printable(f"{name}/{entry.filename}")


def _unpacked(packed: ZipFile, entry: ZipInfo, name: str) -> bytes:
    # The stated size may be false, so no more than that is unpacked. The checksum then fails.
    with _unpacking(name), packed.open(entry) as member:
        return member.read(entry.file_size + 1)


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError) as error:
        raise unusable(name, "damaged") from error
