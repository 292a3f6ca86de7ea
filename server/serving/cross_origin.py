"""Lets a page on any origin read what the API shows to a caller with no token.

Litestar's own CORS would cover every route and method, and add its headers to each script that a page loads.
"""

from http import HTTPStatus
from typing import Final

from litestar.types import ASGIApp, Message, Receive, Scope, Send

_READABLE: Final = (
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"Content-Disposition, ETag, Retry-After"),
)
# Without Authorization here, no browser sends a token from another origin.
_PREFLIGHT: Final = (
    (b"access-control-allow-origin", b"*"),
    (b"access-control-allow-headers", b"If-None-Match, Last-Event-ID"),
    (b"access-control-max-age", b"86400"),
)


def readable_from_any_origin(app: ASGIApp) -> ASGIApp:
    async def open_app(scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        if method not in ("GET", "OPTIONS") or not scope["path"].startswith("/api/v1/"):
            return await app(scope, receive, send)
        headers = dict(scope["headers"])
        if method == "GET" and b"authorization" not in headers:
            return await app(scope, receive, _marking(send))
        if method == "GET" or headers.get(b"access-control-request-method") not in (b"GET", b"HEAD"):
            return await app(scope, receive, send)
        await send({"type": "http.response.start", "status": HTTPStatus.NO_CONTENT, "headers": _PREFLIGHT})
        return await send({"type": "http.response.body", "body": b"", "more_body": False})

    return open_app


def _marking(send: Send) -> Send:
    async def marking_send(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_READABLE]
        await send(message)

    return marking_send
