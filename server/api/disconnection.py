"""Stops the work on a long answer when its reader hangs up."""

import asyncio
from collections.abc import Coroutine

from litestar.types import Receive


async def while_connected(receive: Receive, *works: Coroutine[None, None, None]) -> None:
    """Until the reader hangs up or any of the works ends. An answer left unfinished closes the connection."""
    tasks = [asyncio.create_task(work) for work in (*works, _until_disconnected(receive))]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
