"""The shapes of answers that carry events, and the one way that JSON is sent."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import msgspec
from litestar import Response
from msgspec import Raw, Struct

from domain.record.lines import Recorded
from domain.record.receipt import Receipt

Json: TypeAlias = Response[bytes]


class EventLine(Struct):
    """A line of the record. `data` depends on `type`."""

    seq: int
    at: str
    by: str
    type: str
    data: dict[str, Any]
    hash: str


class Events(Struct):
    """`seq` is the last event that the caller may see: there is more to fetch until `events` reaches it."""

    events: list[EventLine]
    seq: int


class Committed(Struct):
    events: list[EventLine]
    receipt: Receipt


def json(content: object) -> Json:
    # What a caller is shown depends on who they are and on when they ask.
    headers = {"Cache-Control": "no-store"}
    return Response(msgspec.json.encode(content), media_type="application/json", headers=headers)


def event_lines(events: Iterable[Recorded[object]]) -> Any:
    """Stands in for a list of `EventLine`, so that the very bytes that were hashed are sent."""
    return Raw(b"[%b]" % b",".join([recorded.line for recorded in events]))
