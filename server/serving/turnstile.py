"""Lets the public's requests in one to each round of the event loop, while all who have a token walk past.

A declaration takes several rounds. If each also answered all of a crowd that had arrived, it would wait for
them several times over.
"""

import asyncio
from collections import deque
from time import perf_counter
from typing import Final

from litestar.types import ASGIApp, Receive, Scope, Send

# When play itself makes the rounds long, more go in together, or the public would get no share at all.
ONE_MORE_FOR_EACH_S: Final = 0.001
MOST_AT_ONCE: Final = 16


class Turnstile:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._queue: deque[asyncio.Future[None]] = deque()
        self._is_turning = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not any(name == b"authorization" for name, _ in scope["headers"]):
            if self._is_turning:
                self._queue.append(turn := asyncio.get_running_loop().create_future())
                await turn
            else:
                self._turn_next_round()
        await self._app(scope, receive, send)

    def _turn_next_round(self) -> None:
        self._is_turning = True
        asyncio.get_running_loop().call_soon(self._turn, perf_counter())

    def _turn(self, since: float) -> None:
        self._is_turning = False
        if self._queue:
            due = 1 + int((perf_counter() - since) / ONE_MORE_FOR_EACH_S)
            for _ in range(min(due, MOST_AT_ONCE, len(self._queue))):
                if not (turn := self._queue.popleft()).cancelled():
                    turn.set_result(None)
            self._turn_next_round()
