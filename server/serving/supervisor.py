"""The workers beyond the first, each started again if it dies."""

import logging
import multiprocessing
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Final

from server.interrupts import children_ignoring_ctrl_c
from server.serving.logs import configure_logging
from server.serving.metrics import Metrics, forget_worker
from server.serving.worker import Worker
from server.settings import Settings

ROLL_CALL_S: Final = 0.5
STOP_TIMEOUT_S: Final = 10

log = logging.getLogger(__name__)


@contextmanager
def other_workers(
    count: int, settings: Settings, listener: socket.socket, *, measured: bool, wanted: Callable[[], bool]
) -> Iterator[None]:
    """Ctrl-C reaches every worker at once, so one is replaced only while it is `wanted`."""

    def start() -> BaseProcess:
        spawn = multiprocessing.get_context("spawn")
        worker = spawn.Process(target=_work, args=(settings, listener, measured), daemon=True)
        worker.start()
        return worker

    def replace_the_dead() -> None:
        while not stopping.wait(ROLL_CALL_S):
            for place, worker in enumerate(workers):
                if worker.pid and not worker.is_alive() and wanted():
                    log.error("A worker died; starting another.", extra={"exit_code": worker.exitcode})
                    if measured:
                        forget_worker(worker.pid)
                    try:
                        workers[place] = start()
                    except OSError:
                        log.exception("No worker could be started; trying again.")

    with children_ignoring_ctrl_c():
        workers = [start() for _ in range(count)]
    stopping = threading.Event()
    keeper = threading.Thread(target=replace_the_dead, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(STOP_TIMEOUT_S)
            worker.kill()


def _work(settings: Settings, listener: socket.socket, measured: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    configure_logging(settings)
    Worker(settings, metrics=Metrics() if measured else None).run([listener])
