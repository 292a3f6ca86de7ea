"""Keeps one `postgres` process running for exactly as long as this one wants it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

STOP_TIMEOUT_S = 30
RESTART_PAUSE_S = 0.5


class Postmaster(Protocol):
    """A `postgres` process, which ends if this one is killed."""

    def wait_until_ready(self) -> bool:
        """False if Postgres gave up. Recovery after a crash takes as long as it takes."""

    def wait_until_ended(self) -> None: ...

    def stop(self) -> None:
        """It may have ended already."""


@contextmanager
def kept_running(start: Callable[[], Postmaster]) -> Iterator[bool]:
    """Gives whether it started. If so, it is started again whenever it dies."""
    stopping, turn = threading.Event(), threading.Lock()
    postmaster = start()

    def restart_when_it_dies() -> None:
        nonlocal postmaster
        while True:
            postmaster.wait_until_ended()
            stopping.wait(RESTART_PAUSE_S)
            with turn:
                if stopping.is_set():
                    return
                postmaster.stop()
                postmaster = start()

    try:
        if is_ready := postmaster.wait_until_ready():
            threading.Thread(target=restart_when_it_dies, daemon=True).start()
        yield is_ready
    finally:
        with turn:
            stopping.set()
            postmaster.stop()
