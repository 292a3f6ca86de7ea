"""Real servers on loopback: in a thread, with a clock that tests move, or as `flattop serve` itself."""

import asyncio
import os
import queue
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from server.services import Sources
from server.serving.listener import address_of, listen
from server.serving.worker import Worker
from server.settings import Settings
from tests.support.client import ORGANISER_TOKEN, PATIENCE_S, Client

SIGNING_KEY = bytes(range(32))


class Clock:
    """Real time, and as much again as a test has skipped."""

    def __init__(self):
        self.skipped = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.skipped

    def advance(self, seconds):
        self.skipped += timedelta(seconds=seconds)


class ThreadedServer(Client):
    """A client of a server whose `services` and `clock` are within reach."""

    def __init__(self, url, database_url, clock, services, loop):
        super().__init__(url)
        self.database_url = database_url
        self.clock = clock
        self.services = services
        self._loop = loop

    def run(self, coroutine):
        """Await something, such as a call to one of `services`, on the server's own loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE_S)


@contextmanager
def threaded_server(database_url, **sources):
    """`sources` are those of `Sources`, such as `new_seed`. The database must already be migrated."""
    clock = sources.setdefault("clock", Clock())
    sources.setdefault("uptime", None)  # Time that a test skips has really passed.
    started = queue.Queue()

    async def report(services):
        started.put((services, asyncio.get_running_loop()))

    def work():
        try:
            worker.run([listener])
        except BaseException as error:
            started.put(error)
            raise

    worker = Worker(Settings(database_url, ORGANISER_TOKEN, SIGNING_KEY), report, Sources(**sources))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        try:
            parts = started.get(timeout=PATIENCE_S)
            if isinstance(parts, BaseException):
                raise parts
            with ThreadedServer(address_of(listener), database_url, clock, *parts) as server:
                yield server
        finally:
            worker.should_exit = True
            thread.join(PATIENCE_S)


class ServerProcess(Client):
    """A client of `flattop serve`. `printed` holds the lines that `wait_for` has read."""

    def __init__(self, process):
        self.process = process
        self.printed = []
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        super().__init__(self.wait_for(r"Flattop is at (\S+)")[1])

    def wait_for(self, pattern):
        while (line := self._lines.get(timeout=PATIENCE_S)) is not None:
            self.printed.append(line)
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"the server ended without printing {pattern}: {''.join(self.printed)}")

    def stop(self, how=signal.SIGINT):
        """Returns the exit code, once all that was printed is in `printed`."""
        self.process.send_signal(how)
        code = self.process.wait(PATIENCE_S)
        self.printed += iter(lambda: self._lines.get(timeout=PATIENCE_S), None)
        return code

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)


def serve_command(data, *options):
    return [sys.executable, "-m", "server", "serve", "--port", "0", "--data", str(data), *options]


def serve_environment(database_url=None):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FLATTOP_")}
    environment |= {"FLATTOP_ORGANISER_TOKEN": ORGANISER_TOKEN, "FLATTOP_SIGNING_KEY": SIGNING_KEY.hex()}
    return environment | ({"FLATTOP_DATABASE_URL": database_url} if database_url else {})


@contextmanager
def server_process(data, *options, database_url=None, **variables):
    """With no `database_url`, it runs an embedded Postgres in the folder `data`."""
    with subprocess.Popen(
        serve_command(data, *options),
        env=serve_environment(database_url) | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            with ServerProcess(process) as server:
                yield server
        finally:
            process.terminate()
