"""Events to and from the lines of a record."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import Any, Final, Generic

from msgspec import Raw, Struct
from msgspec.json import Decoder
from typing_extensions import TypeVar

from domain.model.declarations import Declaration
from domain.model.events import authorship, combat, match, movement, supply
from domain.model.events.base import Event
from domain.model.events.match import Declared, Disputed, Ruled, StatementMade
from domain.model.rulings import Dispute, Ruling, Statement
from domain.record.chain import Envelope, canonical, seal

FORMAT: Final = 1
MOST_VALUES: Final = 1_000_000
"""In one line. Decoded, each takes some thirty times its size, and the largest set-up has far fewer."""

E = TypeVar("E")
E_co = TypeVar("E_co", covariant=True, default=Event)


type_name: Final[Callable[[type], str]] = cache(
    lambda kind: re.sub(r"(?<=.)([A-Z])", r"_\1", kind.__name__).lower()
)
"""The `type` that a class of event has in the record."""

EVENT_NAMES: Final[dict[type[Event], str]] = {
    kind: type_name(kind)
    for module in (match, authorship, movement, combat, supply)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
}


class Unreadable(Exception):
    """Not a record that this version of Flattop can read."""


def count_values(text: bytes) -> int:
    """At least as many as some JSON has, without decoding it."""
    return sum(map(text.count, (b",", b"[", b"{")))


def require_few_values(line: bytes) -> None:
    if len(line) > MOST_VALUES and count_values(line) > MOST_VALUES:
        raise ValueError(f"it holds more than {MOST_VALUES:,} values")


def but_the_last(lines: Iterable[bytes]) -> Iterator[bytes]:
    return (line for line, _ in pairwise(lines))


class Recorded(Struct, Generic[E_co], frozen=True, gc=False):
    """An event in its place in a record: a match's, unless another kind of event is named.

    `line` is its canonical bytes, with no line break.
    """

    seq: int
    at: str
    by: str
    event: E_co
    hash: str
    line: bytes

    @property
    def type(self) -> str:
        return type_name(self.event.__class__)

    @property
    def gist(self) -> str:
        """The event on one line, for a message that must quote it exactly."""
        return f"{self.type} {canonical(data_of(self.event)).decode()[:400]} by {self.by} at {self.at}"


_QUOTED: Final[dict[type, str]] = {
    Declared: "declaration",
    Disputed: "dispute",
    StatementMade: "statement",
    Ruled: "ruling",
}
_decode_envelope: Final = Decoder(Envelope[Raw]).decode


def data_of(event: object) -> Any:
    """An event's `data`. Where it quotes a person's command, that is the command itself."""
    quoted = _QUOTED.get(type(event))
    return getattr(event, quoted) if quoted else event


def write_line(previous: str, seq: int, at: str, by: str, event: E) -> Recorded[E]:
    digest, line = seal(previous, seq, at, by, type_name(event.__class__), data_of(event))
    return Recorded(seq, at, by, event, digest, line)


def line_reader(noun: str, decoders: Mapping[str, Callable[[Raw], E]]) -> Callable[[bytes], Recorded[E]]:
    """Reads the lines of one kind of record, given a decoder for each `type`. It takes hashes on trust."""

    def read(line: bytes) -> Recorded[E]:
        try:
            require_few_values(line)
            envelope = _decode_envelope(line)
            decode = decoders.get(envelope.type)
            if decode is None:
                raise Unreadable(f"unknown {noun} type {envelope.type!r}")
            event = decode(envelope.data)
        except (ValueError, RecursionError) as error:
            raise Unreadable(str(error)) from error
        return Recorded(envelope.seq, envelope.at, envelope.by, event, envelope.hash, line)

    return read


def _wrapping(wrapper: Callable[[Any], Event], command: Any) -> Callable[[Raw], Event]:
    decode = Decoder(command).decode
    return lambda data: wrapper(decode(data))


read_line: Final = line_reader(
    "event",
    {
        **{name: Decoder(kind).decode for kind, name in EVENT_NAMES.items()},
        "declared": _wrapping(Declared, Declaration),
        "disputed": _wrapping(Disputed, Dispute),
        "statement_made": _wrapping(StatementMade, Statement),
        "ruled": _wrapping(Ruled, Ruling),
    },
)
