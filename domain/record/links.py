"""Following the hash chain through any record, a match's or a tournament's, without knowing its events."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, Final, NoReturn, TypeVar

import msgspec
from msgspec import Struct
from msgspec.json import Decoder

from domain.record.chain import GENESIS, Envelope, canonical, link
from domain.record.findings import Aspect, Finding, Note, failed
from domain.record.lines import Recorded, Unreadable, but_the_last, require_few_values
from domain.record.receipt import Receipt

_LARGEST_INTEGER: Final = 2**53 - 1
# A regular expression takes three times as long to find a long number.
_DIGITS_AS_ZEROS: Final = bytes.maketrans(b"123456789-,[", b"0000000000::")
_LONG_NUMBER: Final = b":" + b"0" * 16
_TIME: Final = re.compile(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z", re.ASCII)

T = TypeVar("T")


class _Exact(Envelope[dict[str, Any]], forbid_unknown_fields=True, gc=False):
    """A field beyond the envelope's makes the line unreadable."""


class Link(Struct, frozen=True, gc=False):
    """A line that is where the chain says. `line` is its canonical bytes, however the file spelt it."""

    type: str
    hash: str
    line: bytes


class Chain(Struct, frozen=True):
    """`links` run as far as the `fault`, if there is one."""

    links: Sequence[Link]
    fault: Finding | None
    receipt: Receipt | None


def follow_chain(lines: Sequence[bytes], after: Recorded[object] | None = None) -> Chain:
    """The lines begin a record, or go on `after` one of its events.

    Raises Unreadable, naming the first line that is neither an envelope nor a receipt at the end.
    """
    links, fault = _follow(but_the_last(lines) if _ends_in_a_receipt(lines) else lines, after)
    if not (links or fault):
        raise Unreadable("the record has no events")
    return Chain(links, fault, _receipt_in(lines))


def _follow(events: Iterable[bytes], after: Recorded[object] | None) -> tuple[list[Link], Finding | None]:
    links: list[Link] = []
    previous, previous_at = (after.hash, after.at) if after else (GENESIS, "")
    for seq, raw in enumerate(events, start=after.seq + 1 if after else 1):
        envelope, line = _envelope_in(raw, seq)
        digest, at = envelope.hash, envelope.at
        if envelope.seq != seq:
            return links, failed(Aspect.CHAIN, Note.WRONG_SEQ, seq, found=envelope.seq)
        if link(previous, _without_hash(line)) != digest:
            return links, failed(Aspect.CHAIN, Note.WRONG_HASH, seq)
        if at < previous_at or ((at != previous_at or seq == 1) and not _is_time(at)):
            return links, failed(Aspect.CHAIN, Note.BAD_TIME, seq)
        links.append(Link(envelope.type, digest, line))
        previous, previous_at = digest, at
    return links, None


def _without_hash(line: bytes) -> bytes:
    """Keys are sorted, so the envelope's `hash` and `seq` come after any in its `data`."""
    return line[: line.rindex(b',"hash":')] + line[line.rindex(b',"seq":') :]


def _refuse_fraction(number: str) -> NoReturn:
    raise ValueError(f"{number} is not a whole number")


_decode_object: Final = Decoder(dict[str, Any], float_hook=_refuse_fraction).decode
_decode_envelope: Final = Decoder(_Exact, float_hook=_refuse_fraction).decode


def parse_line(raw: bytes, number: int) -> tuple[dict[str, Any], bytes]:
    """A line's JSON and its canonical bytes, within the limits that make those the same for everyone."""
    return _parsed(raw, number, _decode_object)


def _envelope_in(raw: bytes, number: int) -> tuple[_Exact, bytes]:
    try:
        return _parsed(raw, number, _decode_envelope)
    except Unreadable:
        parse_line(raw, number)  # If the JSON itself is at fault, this says how.
        raise Unreadable(f"line {number} is not an event with seq, at, by, type, data and hash") from None


def _parsed(raw: bytes, number: int, decode: Callable[[bytes], T]) -> tuple[T, bytes]:
    try:
        require_few_values(raw)
        fields = decode(raw)
        line = canonical(fields)
        # Canonical ASCII with no long number can't break a limit, and nearly every line is that.
        if line != raw or not raw.isascii() or _LONG_NUMBER in raw.translate(_DIGITS_AS_ZEROS):
            json.loads(raw, object_pairs_hook=_check_keys, parse_int=_check_integer)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"line {number}: {error}") from error
    return fields, line


def _check_keys(pairs: list[tuple[str, object]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen or not key.isascii():
            raise ValueError(f"the key {key!r} is {'repeated' if key in seen else 'not ASCII'}")
        seen.add(key)


def _check_integer(digits: str) -> None:
    if abs(int(digits)) > _LARGEST_INTEGER:
        raise ValueError("a number is beyond 2^53 - 1")


def _is_time(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return False
    return _TIME.fullmatch(text) is not None


def _ends_in_a_receipt(lines: Sequence[bytes]) -> bool:
    try:
        return bool(lines) and parse_line(lines[-1], 0)[0].keys() == {"receipt"}
    except Unreadable:
        return False


def _receipt_in(lines: Sequence[bytes]) -> Receipt | None:
    """The receipt on the last line, if it has one. The lines are counted only to name a bad one."""
    try:
        fields = parse_line(lines[-1], 0)[0]
        return msgspec.convert(fields["receipt"], Receipt) if fields.keys() == {"receipt"} else None
    except Unreadable as error:
        raise Unreadable(f"line {len(lines)}: {error.__cause__}") from error
    except msgspec.ValidationError as error:
        raise Unreadable(f"line {len(lines)} is not a receipt: {error}") from error
