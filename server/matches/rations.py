"""Reading a match's history is rationed for each caller, so that it can't starve play.

Work that needs no history, and that a file or a set-up can make long, is a job: see `server.jobs`.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache, partial
from typing import Final, ParamSpec, TypeVar

from server.errors import Phrase, TooMany
from server.matches.callers import Caller

SHARE: Final = 1 / 3
"""Of one processor, once a caller has used up their first `BURST_S` of its time."""
BURST_S: Final = 5
PATIENCE_S: Final = 10
MOST_CALLERS: Final = 10_000

P = ParamSpec("P")
T = TypeVar("T")


class Ration:
    """A caller's jobs run one at a time, with rests that keep them to their share."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._turn = asyncio.Lock()
        self._rested_at = -math.inf

    async def ask(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """Work in a thread, for a request, which is turned away if its turn is long in coming."""
        await self._queue(PATIENCE_S)
        return await self._in_thread(partial(work, *args, **named))

    async def run(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """Likewise, for an answer that has begun or a write that is stored, and so can only wait."""
        await self._queue(None)
        return await self._in_thread(partial(work, *args, **named))

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Like `ask`, for work on the event loop, between its queries.

        All that the loop does meanwhile is charged, so the busier the server, the more this gives way.
        """
        await self._queue(PATIENCE_S)
        try:
            with self._charged():
                yield
        finally:
            self._turn.release()

    async def _queue(self, patience_s: float | None) -> None:
        """Returns holding the turn."""
        try:
            async with asyncio.timeout(patience_s):
                await self._turn.acquire()
        except TimeoutError:
            raise TooMany(Phrase("ration_used")) from None
        try:
            await asyncio.sleep(max(self._rested_at - time.monotonic(), 0))
        except BaseException:
            self._turn.release()
            raise

    async def _in_thread(self, work: Callable[[], T]) -> T:
        job = asyncio.get_running_loop().run_in_executor(None, self._charged()(work))
        # A thread can't be stopped, so the turn lasts as long as the job, even if its caller hangs up.
        job.add_done_callback(lambda _: self._turn.release())
        return await asyncio.shield(job)

    @contextmanager
    def _charged(self) -> Iterator[None]:
        fully_rested, began = time.monotonic() - BURST_S / self._share, time.thread_time()
        try:
            yield
        finally:
            self._rested_at = max(self._rested_at, fully_rested) + (time.thread_time() - began) / self._share


class Rations:
    """Each token has its own. All who have none share one, as an address may be a whole venue."""

    def __init__(self) -> None:
        self.of = lru_cache(MOST_CALLERS)(_new_ration)


def _new_ration(caller: Caller) -> Ration:
    return Ration(1 if caller.organiser else SHARE)
