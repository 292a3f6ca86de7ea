"""Long work on the event loop, in slices so short that a declaration hardly waits for it.

A thread would be worse: the loop would wait for the interpreter's lock after every system call.
"""

import asyncio
from time import thread_time
from typing import Final

SLICE_S: Final = 0.0005
LEAST_SHARE: Final = 1 / 4
"""Of a loop that is never idle, so that the work still ends."""


class Pace:
    """One for each piece of work, which calls `give_way` between its steps."""

    def __init__(self) -> None:
        self._until = thread_time() + SLICE_S

    async def give_way(self) -> None:
        if (paused := thread_time()) >= self._until:
            await asyncio.sleep(0)
            resumed = thread_time()
            self._until = resumed + max(SLICE_S, (resumed - paused) * LEAST_SHARE / (1 - LEAST_SHARE))
