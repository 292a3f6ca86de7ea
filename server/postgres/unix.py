"""Postgres on Linux and macOS: on a private socket, with a shell to stop it if the server is killed."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

import psutil

from server.postgres import account
from server.postgres.binaries import Binaries
from server.postgres.pid_file import PID_FILE, Line, stated
from server.postgres.postmaster import STOP_TIMEOUT_S, Postmaster

assert sys.platform != "win32"

# Its input closes when this process ends, even by `kill -9`, and then it stops Postgres.
WATCHDOG = 'read -r _; kill -INT "$0"'


def scratch_parent() -> str | None:
    """The socket goes in the scratch folder, and its path may be only about 100 bytes long."""
    return "/tmp" if os.access("/tmp", os.W_OK) else None


def url_of(data: Path, user: str) -> str | None:
    socket = stated(data, Line.SOCKET)
    return f"postgresql://{user}@/postgres?host={quote(socket)}&port=5432" if socket else None


def stop_orphan(data: Path) -> None:
    """Clear up after a server that was killed. The caller holds the data folder's lock."""
    with suppress(ValueError, psutil.Error):
        orphan = psutil.Process(int(stated(data, Line.PID)))
        # After a reboot, or in a copy of the folder, the number may belong to anything.
        if _label(data) in orphan.cmdline():
            orphan.send_signal(signal.SIGINT)
            deadline = time.monotonic() + STOP_TIMEOUT_S
            while orphan.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    return
                time.sleep(0.02)
    (data / PID_FILE).unlink(missing_ok=True)


def _label(data: Path) -> str:
    """A setting that does nothing but show, in the process list, whose Postgres this is."""
    return f"--flattop.data={data}"


class Programs:
    def __init__(self, binaries: Binaries, scratch: Path, log: IO[bytes]) -> None:
        if binaries.bundled and os.geteuid() == 0:
            # A virtual environment that root made may be closed to the account that runs Postgres.
            binaries = binaries.copied_to(scratch)
        self._folder, self._scratch, self._log = binaries.folder, scratch, log

    def initialise(self, data: Path, options: Sequence[str]) -> bool:
        with account.account_for(data) as owner:
            owner.take(self._scratch)
            # Only the socket folder's owner can connect, so no password is needed.
            return owner.start([self._folder / "initdb", *options, "--auth=trust"], self._log).wait() == 0

    @contextmanager
    def starter(self, data: Path, options: Sequence[str]) -> Iterator[Callable[[], Postmaster]]:
        socket = ("-k", f'"{self._scratch}"', "--listen_addresses=")
        command = [str(self._folder / "postgres"), *socket, *options, _label(data)]
        with account.account_for(data) as owner:
            owner.take(self._scratch)
            yield lambda: _Watched(data, owner.start(command, self._log))


class _Watched:
    def __init__(self, data: Path, process: subprocess.Popen[bytes]) -> None:
        self._data, self._process = data, process
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", WATCHDOG, str(process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def wait_until_ready(self) -> bool:
        while self._process.poll() is None:
            if stated(self._data, Line.STATUS) == "ready":
                return True
            time.sleep(0.02)
        return False

    def wait_until_ended(self) -> None:
        self._process.wait()

    def stop(self) -> None:
        self._process.send_signal(signal.SIGINT)
        try:
            self._process.wait(STOP_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self._process.send_signal(signal.SIGQUIT)
        with self._watchdog:
            self._watchdog.kill()
