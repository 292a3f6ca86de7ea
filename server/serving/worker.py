"""One process's share of the serving."""

import asyncio
import gc
import logging
import multiprocessing
import socket
import sys
from collections.abc import Callable, Coroutine
from types import FrameType
from typing import TypeAlias

import uvicorn

from server.app import create_app
from server.jobs import processes
from server.services import Services, Sources, open_services
from server.serving.cross_origin import readable_from_any_origin
from server.serving.head import answering_head
from server.serving.listener import BACKLOG
from server.serving.metrics import Metrics
from server.serving.observing import observed
from server.serving.turnstile import Turnstile
from server.settings import Settings

SHUTDOWN_S = 2
KEEP_ALIVE_S = 75
# How long a thread at heavy work may keep the event loop waiting, each time that the loop wakes.
SWITCH_INTERVAL_S = 0.001
# At Python's 700, the objects of every request in flight are walked through several times.
ALLOCATIONS_A_COLLECTION = 10_000
TICKS_TO_A_FULL_COLLECTION = 3000  # Five minutes.
# Python's own loop for Windows stops listening for good when one phone drops off as it connects.
LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "auto"

Sideline: TypeAlias = Callable[[Services], Coroutine[None, None, None]]
"""Work that runs beside the routes, from when they answer until the server stops."""

log = logging.getLogger(__name__)


class Worker(uvicorn.Server):
    def __init__(
        self,
        settings: Settings,
        sideline: Sideline | None = None,
        sources: Sources | None = None,
        metrics: Metrics | None = None,
    ) -> None:
        super().__init__(
            uvicorn.Config(
                app="",
                loop=LOOP,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,  # Nothing depends on a caller's address.
                backlog=BACKLOG,
                timeout_keep_alive=KEEP_ALIVE_S,
                timeout_graceful_shutdown=SHUTDOWN_S,
            )
        )
        self._settings = settings
        self._sideline = sideline
        self._sources = sources
        self._metrics = metrics

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        gc.set_threshold(ALLOCATIONS_A_COLLECTION)
        processes.prepare()
        async with open_services(self._settings, self._sources, serving=True) as self.services:
            app = answering_head(readable_from_any_origin(create_app(self.services)))
            self.config.app = observed(Turnstile(app), self._metrics)
            # The collector would otherwise walk through every module and route, while all callers wait.
            gc.freeze()
            await super().serve(sockets)

    async def main_loop(self) -> None:
        sideline = asyncio.create_task(self._run_sideline())
        await super().main_loop()
        sideline.cancel()
        # Shutdown waits for every response to end, and a stream never would.
        self.services.streams.close()

    async def on_tick(self, counter: int) -> bool:
        # Python counts allocations less frees, so as a crowd comes and goes it saves up one long pause.
        gc.collect(1 if counter % TICKS_TO_A_FULL_COLLECTION else 2)
        if self._metrics:
            self._metrics.streams.set(self.services.streams.followers)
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
