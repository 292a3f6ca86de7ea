"""A short way for a well-formed declaration, as Litestar's routing and parsing cost as much as the rules.

It only ever answers 201. Every other request, and every failure, goes on to the route in `routes/play.py`.
"""

import re
from typing import Final, NamedTuple, cast

import msgspec
from litestar.types import ASGIApp, HTTPScope, Receive, ReceiveMessage, Scope, Send

from domain.model.declarations import Declaration
from server.api.answers import Committed, event_lines
from server.services import Services

FAILURE: Final = "flattop.failure"
"""Where a request's scope holds what went wrong here, for the route to raise. It must not be tried twice."""

_ROUTE: Final = "/api/v1/matches/{match_id}/declarations"
_PATH: Final = re.compile(_ROUTE.format(match_id="([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"))
_QUERY: Final = re.compile(rb"(?:after=([1-9][0-9]{0,8}))?")
_BEARER: Final = re.compile(rb"Bearer ([!-~]+)")
_KEY: Final = re.compile(rb"[!-~]{1,200}")
_SMALL_LENGTH: Final = re.compile(rb"[0-9]{1,4}")
_HEADERS: Final = ((b"cache-control", b"no-store"), (b"content-type", b"application/json"))

_decode: Final = msgspec.json.Decoder(Declaration).decode


class _Usual(NamedTuple):
    match_id: str
    token: str
    key: str | None
    after: int | None


def with_express(app: ASGIApp, services: Services) -> ASGIApp:
    async def express(scope: Scope, receive: Receive, send: Send) -> None:
        usual = _usual(cast(HTTPScope, scope))
        if usual is None:
            await app(scope, receive, send)
            return
        message = await receive()
        if message["type"] == "http.request" and not message.get("more_body"):
            try:
                answer = await _declare(services, usual, message["body"])
            except Exception as error:
                scope["state"][FAILURE] = error
            else:
                scope["path_template"], scope["path_params"] = _ROUTE, {"match_id": usual.match_id}
                await _send_created(send, answer)
                return
        await app(scope, _beginning_with(message, receive), send)

    return express


def _usual(scope: HTTPScope) -> _Usual | None:
    if scope["method"] != "POST" or not (path := _PATH.fullmatch(scope["path"])):
        return None
    sent = list(scope["headers"])
    headers = dict(sent)
    query = _QUERY.fullmatch(scope["query_string"])
    bearer = _BEARER.fullmatch(headers.get(b"authorization", b""))
    key = headers.get(b"idempotency-key")
    is_small = _SMALL_LENGTH.fullmatch(headers.get(b"content-length", b""))
    if not (query and bearer and is_small and len(headers) == len(sent)):
        return None
    if key is not None and not _KEY.fullmatch(key):
        return None
    after = int(query[1]) if query[1] else None
    return _Usual(path[1], bearer[1].decode(), key.decode() if key else None, after)


async def _declare(services: Services, usual: _Usual, body: bytes) -> bytes:
    caller = await services.callers.recall(usual.token)
    match_id, _, key, after = usual
    accepted = await services.play.commit(match_id, caller, _decode(body), key=key, after=after)
    return msgspec.json.encode(Committed(event_lines(accepted.events), accepted.receipt))


async def _send_created(send: Send, answer: bytes) -> None:
    headers = [*_HEADERS, (b"content-length", b"%d" % len(answer))]
    await send({"type": "http.response.start", "status": 201, "headers": headers})
    await send({"type": "http.response.body", "body": answer, "more_body": False})


def _beginning_with(taken: ReceiveMessage, receive: Receive) -> Receive:
    unread = [taken]

    async def again() -> ReceiveMessage:
        return unread.pop() if unread else await receive()

    return again
