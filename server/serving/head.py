"""Answers HEAD wherever GET is answered: the GET runs, and is stopped as soon as it has sent its headers.

A stream or an export sends its headers before it does any work, so a HEAD never sets one going.
"""

from contextlib import suppress
from typing import cast

from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send


class _HeadersSent(BaseException):
    """Not an `Exception`, which the application would take for a failure and try to answer."""


def answering_head(app: ASGIApp) -> ASGIApp:
    async def head_app(scope: Scope, receive: Receive, send: Send) -> None:
        match scope.get("method"):
            case "GET":
                await app(scope, receive, send)
            case "HEAD":
                await _answer_head(app, cast(HTTPScope, scope), receive, send)
            case _:
                await app(scope, receive, _allowing_head(send))

    return head_app


async def _answer_head(app: ASGIApp, scope: HTTPScope, receive: Receive, send: Send) -> None:
    async def send_headers(start: Message) -> None:
        # Uvicorn and the log read this same scope, the one for its method and the other for its route too.
        scope["method"] = "HEAD"
        await send(start)
        await send({"type": "http.response.body", "body": b"", "more_body": False})
        raise _HeadersSent

    scope["method"] = "GET"
    with suppress(_HeadersSent):
        await app(scope, receive, send_headers)


def _allowing_head(send: Send) -> Send:
    """A 405, and the answer to OPTIONS, list the methods that the routes know of."""

    async def allowing_send(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [
                (name, value.replace(b"GET", b"GET, HEAD") if name == b"allow" else value)
                for name, value in message["headers"]
            ]
        await send(message)

    return allowing_send
