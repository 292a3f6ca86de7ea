"""Many bot matches of one set-up, played on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Final

from domain.model.setup.sheet import Setup
from server.bots.simulation import BotMatch, bot_match
from server.command_error import CommandError

_MOST_PROCESSES: Final = 61  # as many as Windows can wait for


def bot_matches(setup: Setup, seeds: range) -> Generator[BotMatch, None, None]:
    """In the order of their seeds, however many cores there are. Closing it ends its processes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes, others = min(cores, len(seeds), _MOST_PROCESSES), set(multiprocessing.active_children())
    # `spawn` is the one start method that every system has.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _serve_the_parent)
    try:
        _start(pool, processes)
        yield from pool.map(partial(bot_match, setup), seeds)
    except BaseException as error:
        # The pool itself would wait for the matches in progress.
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        if isinstance(error, BrokenExecutor):
            raise CommandError("a process that was playing was ended, perhaps for lack of memory") from error
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start(pool: ProcessPoolExecutor, processes: int) -> None:
    """They start with Ctrl-C ignored, or each one that is still loading would print a traceback."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(processes):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, usual)


def _serve_the_parent() -> None:
    """Ctrl-C is the parent's to act on, and this process doesn't outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
