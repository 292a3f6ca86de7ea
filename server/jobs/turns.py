"""Jobs run side by side, but no caller can take all the places."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from typing import Final, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from server.errors import Phrase, TooMany
from server.jobs.processes import Job

MOST_AT_ONCE: Final = 8
MOST_FOR_A_CALLER: Final = 3
PATIENCE_S: Final = 10

P = ParamSpec("P")
T = TypeVar("T")


class Jobs:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(MOST_AT_ONCE)
        self._own: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._waiting_threads = ThreadPoolExecutor(MOST_AT_ONCE)

    async def run(self, caller: Hashable, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """In another process, so `work` is a module's own function. Cancelling this stops it."""
        own = self._own.setdefault(caller, asyncio.Semaphore(MOST_FOR_A_CALLER))
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(PATIENCE_S):
                    await held.enter_async_context(own)
                    await held.enter_async_context(self._places)
            except TimeoutError:
                raise TooMany(Phrase("ration_used")) from None
            job = Job(partial(work, *args, **named))
            held.callback(job.stop)
            return await asyncio.get_running_loop().run_in_executor(self._waiting_threads, job.run)
