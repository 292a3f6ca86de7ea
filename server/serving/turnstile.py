"""Lets the public's requests in one to each round of the event loop, while all who have a token walk past.

A declaration takes several rounds. If each also answered all of a crowd that had arrived, it would wait for
them several times over.
"""

import asyncio
from collections import deque
from time import monotonic, thread_time
from typing import Final

from litestar.types import ASGIApp, Receive, Scope, Send

# When play itself keeps the loop busy, more go in together, or the public would get no share at all.
ONE_MORE_FOR_EACH_S: Final = 0.001
MOST_AT_ONCE: Final = 16
# It rests between turns while a write is under way, which leaves a processor to Postgres.
REST_S: Final = 0.002
LONGEST_DECLARATION_S: Final = 0.02
"""A write that takes longer is something else, such as an upload, and is not waited for."""


class Turnstile:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._queue: deque[asyncio.Future[None]] = deque()
        self._is_turning = False
        self._rests_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not any(name == b"authorization" for name, _ in scope["headers"]):
            await self._wait_in_line()
        elif scope.get("method") == "POST":
            until = self._rests_until = monotonic() + LONGEST_DECLARATION_S
            await self._app(scope, receive, send)
            if self._rests_until == until:
                self._rests_until = 0
            return
        await self._app(scope, receive, send)

    async def _wait_in_line(self) -> None:
        if self._is_turning:
            self._queue.append(turn := asyncio.get_running_loop().create_future())
            await turn
        else:
            self._turn_later()

    def _turn_later(self) -> None:
        self._is_turning = True
        rest_s = REST_S if monotonic() < self._rests_until else 0
        asyncio.get_running_loop().call_later(rest_s, self._turn, thread_time())

    def _turn(self, since: float) -> None:
        self._is_turning = False
        if self._queue:
            due = 1 + int((thread_time() - since) / ONE_MORE_FOR_EACH_S)
            for _ in range(min(due, MOST_AT_ONCE, len(self._queue))):
                if not (turn := self._queue.popleft()).cancelled():
                    turn.set_result(None)
            self._turn_later()
