"""The envelope and hash chain that match and tournament records share."""

import hashlib
from datetime import UTC, datetime, timedelta
from typing import Final, Generic, TypeVar

import msgspec

GENESIS: Final = "0" * 64
"""What the first line's hash is chained to."""

# With ASCII keys and no floats, sorted keys are all that RFC 8785 asks beyond msgspec's usual output.
canonical: Final = msgspec.json.Encoder(order="sorted").encode

Data = TypeVar("Data")


class Envelope(msgspec.Struct, Generic[Data], gc=False):
    """The fields of every line."""

    seq: int
    at: str
    by: str
    type: str
    data: Data
    hash: str


def link(previous: str, unhashed_line: bytes) -> str:
    return hashlib.sha256(bytes.fromhex(previous) + unhashed_line).hexdigest()


def seal(previous: str, seq: int, at: str, by: str, type_name: str, data: object) -> tuple[str, bytes]:
    """The hash and the canonical bytes of the line that follows the one whose hash is `previous`."""
    before = b'{"at":%b,"by":%b,"data":%b,' % (canonical(at), canonical(by), canonical(data))
    after = b'"seq":%d,"type":%b}' % (seq, canonical(type_name))
    digest = link(previous, before + after)
    return digest, b'%b"hash":"%b",%b' % (before, digest.encode(), after)


def timestamp(moment: datetime) -> str:
    """A moment in the record's form, which sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def milliseconds_between(earlier: str, later: str) -> int:
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)) // timedelta(milliseconds=1)
