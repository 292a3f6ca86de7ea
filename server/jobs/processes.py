"""The job processes, which are kept between jobs, as starting one takes far longer than most jobs do."""

import atexit
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, LifoQueue, SimpleQueue
from typing import Any, Final, Generic, TypeVar

from server.errors import Phrase, Unavailable

PROMPT_S: Final = 0.1
"""A job that takes longer than this is not worth waiting behind, so another process is started."""

T = TypeVar("T")


class _Process:
    def __init__(self) -> None:
        # In a group of its own, so that Ctrl-C reaches only the server, which then ends it.
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "server.jobs.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.popen.stdin
        assert self.popen.stdout
        self.calls, self.outcomes = self.popen.stdin, self.popen.stdout
        self._read: SimpleQueue[tuple[Any, Exception | None] | None] = SimpleQueue()
        _living.add(self)

    def read_outcomes(self) -> None:
        """In a thread of its own, as Windows can't wait on a pipe for a limited time."""
        with suppress(Exception):  # whatever a pickle that was cut short raises
            while True:
                self._read.put(pickle.load(self.outcomes))
        self._read.put(None)

    def call(self, call: Callable[[], T], meanwhile: Callable[[], None]) -> tuple[T, Exception | None]:
        with suppress(OSError):  # It has ended, as its reader will find.
            pickle.dump(call, self.calls)
            self.calls.flush()
        while True:
            try:
                outcome = self._read.get(timeout=PROMPT_S)
            except Empty:
                meanwhile()
                continue
            if outcome is None:
                raise Unavailable(Phrase("job_ended"))
            return outcome

    def end(self) -> None:
        with suppress(OSError), self.popen:
            self.popen.kill()
        self.popen.wait()
        _living.discard(self)


_living: Final[set[_Process]] = set()
_idle: Final[LifoQueue[_Process | OSError]] = LifoQueue()
_starting: Final = threading.Lock()


def prepare() -> None:
    """Starts a process in the background, unless one is idle or on its way."""
    if _idle.empty() and _starting.acquire(blocking=False):
        threading.Thread(target=_start, daemon=True).start()


def _start() -> None:
    try:
        process = _Process()
        if process.outcomes.read(1):
            threading.Thread(target=process.read_outcomes, daemon=True).start()
            _idle.put(process)
        else:
            process.end()
            raise ChildProcessError("A job process ended as it started.")
    except OSError as error:
        _idle.put(error)  # for a job to fail with, and not wait for ever
    finally:
        _starting.release()


@atexit.register
def _kill_all() -> None:
    for process in list(_living):
        process.popen.kill()
        process.popen.wait()


class Job(Generic[T]):
    """`call` and its result must pickle. `run` blocks, and any other thread may `stop` it."""

    def __init__(self, call: Callable[[], T]) -> None:
        self._call = call
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> T:
        process = self._take()
        try:
            result, error = process.call(self._call, self._go_on)
        except BaseException:
            process.end()
            raise
        _idle.put(process)
        if error:
            raise error
        return result

    def _take(self) -> _Process:
        while True:
            try:
                process = _idle.get(timeout=PROMPT_S)
            except Empty:
                self._go_on()
                continue
            if isinstance(process, OSError):
                raise process
            if process.popen.poll() is None:
                return process
            process.end()

    def _go_on(self) -> None:
        if self._stopped.is_set():
            raise InterruptedError("The job was stopped.")
        prepare()
