"""One process's share of the serving."""

import asyncio
import logging
import multiprocessing
import signal
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeAlias

import uvicorn

from server.app import create_app
from server.services import Services, Sources, open_services
from server.serving.listener import BACKLOG
from server.settings import Settings

SHUTDOWN_S = 2
KEEP_ALIVE_S = 75

Sideline: TypeAlias = Callable[[Services], Coroutine[None, None, None]]
"""Work that runs beside the routes, from when they answer until the server stops."""

log = logging.getLogger(__name__)


class Worker(uvicorn.Server):
    def __init__(
        self, settings: Settings, sideline: Sideline | None = None, sources: Sources | None = None
    ) -> None:
        super().__init__(
            uvicorn.Config(
                app="",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                backlog=BACKLOG,
                timeout_keep_alive=KEEP_ALIVE_S,
                timeout_graceful_shutdown=SHUTDOWN_S,
            )
        )
        self._settings = settings
        self._sideline = sideline
        self._sources = sources

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        async with open_services(self._settings, self._sources) as self.services:
            self.config.app = create_app(self.services)
            await super().serve(sockets)

    async def main_loop(self) -> None:
        sideline = asyncio.create_task(self._run_sideline())
        await super().main_loop()
        sideline.cancel()
        # Shutdown waits for every response to end, and a stream never would.
        self.services.streams.close()

    async def on_tick(self, counter: int) -> bool:
        parent = multiprocessing.parent_process()
        return await super().on_tick(counter) or (parent is not None and not parent.is_alive())

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own would raise the signal again afterwards, before Postgres has been stopped.
        self.should_exit = True

    async def _run_sideline(self) -> None:
        try:
            if self._sideline:
                await self._sideline(self.services)
        except Exception:
            log.exception("Background work failed; the server carries on.")


def configure_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")


@contextmanager
def other_workers(count: int, settings: Settings, listener: socket.socket) -> Iterator[None]:
    spawn = multiprocessing.get_context("spawn")
    workers = [spawn.Process(target=_work, args=(settings, listener), daemon=True) for _ in range(count)]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(settings: Settings, listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    configure_logging()
    Worker(settings).run([listener])
