"""Stops the work for a request when its caller hangs up."""

import asyncio
from collections.abc import Coroutine
from typing import TypeVar

from litestar.types import Receive

from server.errors import Malformed

T = TypeVar("T")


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


async def unless_disconnected(receive: Receive, work: Coroutine[None, None, T]) -> T:
    """For an answer that hasn't begun. Any body must have been read."""
    results: list[T] = []

    async def keep() -> None:
        results.append(await work)

    await while_connected(receive, keep())
    if not results:
        raise Malformed("The connection closed before the answer was ready.")
    return results[0]


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
