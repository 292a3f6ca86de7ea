"""The shapes of answers that carry events, and the one way that JSON is sent."""

from collections.abc import Iterable
from typing import Any, Final, TypeAlias, cast

import msgspec
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec import Raw, Struct

from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from server.api.spools import LONG_BYTES, LongAnswer

Json: TypeAlias = ASGIApp

# What a caller is shown depends on who they are and on when they ask, so nothing may keep it.
_HEADERS: Final = ((b"cache-control", b"no-store"), (b"content-type", b"application/json"))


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
    """With the route's own status. Litestar's `Response` would work the same headers out for each request."""
    body = msgspec.json.encode(content)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal body
        # The answer to a write is never turned away, as the write is stored by now.
        if len(body) > LONG_BYTES and scope.get("method") == "GET":
            long, body = LongAnswer(body, _HEADERS), b""
            await long(scope, receive, send)
            return
        status = cast(HTTPRouteHandler, scope["route_handler"]).status_code
        headers = [*_HEADERS, (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    return answer


def event_lines(events: Iterable[Recorded[object]]) -> Any:
    """Stands in for a list of `EventLine`, so that the very bytes that were hashed are sent."""
    return Raw(b"[%b]" % b",".join([recorded.line for recorded in events]))
