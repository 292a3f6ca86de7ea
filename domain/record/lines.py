"""Events to and from the lines of a match's record."""

import re
from collections.abc import Callable
from typing import Any, Final

import msgspec
from msgspec import Raw, Struct
from msgspec.json import Decoder

from domain.model.declarations import Declaration
from domain.model.events import combat, match, movement, supply
from domain.model.events.base import Event
from domain.model.events.match import Declared, Disputed, Ruled
from domain.model.rulings import Dispute, Ruling
from domain.record.chain import canonical, seal

FORMAT: Final = 1

EVENT_NAMES: Final[dict[type[Event], str]] = {
    kind: re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()
    for module in (match, movement, combat, supply)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
}


class Unreadable(Exception):
    """Not a record that this version of Flattop can read."""


class Recorded(Struct, frozen=True, gc=False):
    """An event in its place in the record. `line` is its canonical bytes, with no line break."""

    seq: int
    at: str
    by: str
    event: Event
    hash: str
    line: bytes

    @property
    def type(self) -> str:
        return EVENT_NAMES[self.event.__class__]

    @property
    def gist(self) -> str:
        """The event on one line, for a message that must quote it exactly."""
        return f"{self.type} {canonical(data_of(self.event)).decode()[:400]} by {self.by} at {self.at}"


class _Envelope(Struct, gc=False):
    seq: int
    at: str
    by: str
    type: str
    data: Raw
    hash: str


def _wrapping(wrapper: Callable[[Any], Event], command: Any) -> Callable[[Raw], Event]:
    decode = Decoder(command).decode
    return lambda data: wrapper(decode(data))


_decode_envelope: Final = Decoder(_Envelope).decode
_DECODERS: Final[dict[str, Callable[[Raw], Event]]] = {
    **{name: Decoder(kind).decode for kind, name in EVENT_NAMES.items()},
    "declared": _wrapping(Declared, Declaration),
    "disputed": _wrapping(Disputed, Dispute),
    "ruled": _wrapping(Ruled, Ruling),
}
_QUOTED: Final[dict[type[Event], str]] = {Declared: "declaration", Disputed: "dispute", Ruled: "ruling"}


def data_of(event: Event) -> Struct:
    """An event's `data`. Where it quotes a person's command, that is the command itself."""
    quoted = _QUOTED.get(type(event))
    return getattr(event, quoted) if quoted else event


def write_line(previous: str, seq: int, at: str, by: str, event: Event) -> Recorded:
    digest, line = seal(previous, seq, at, by, EVENT_NAMES[type(event)], data_of(event))
    return Recorded(seq, at, by, event, digest, line)


def read_line(line: bytes) -> Recorded:
    """Decode a line, taking its hash on trust."""
    try:
        envelope = _decode_envelope(line)
        decode = _DECODERS.get(envelope.type)
        if decode is None:
            raise Unreadable(f"unknown event type {envelope.type!r}")
        return Recorded(envelope.seq, envelope.at, envelope.by, decode(envelope.data), envelope.hash, line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(str(error)) from error
