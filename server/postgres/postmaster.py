"""Keeps one `postgres` process running for exactly as long as this one wants it."""

import signal
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

PID_FILE = "postmaster.pid"
PID_LINE, SOCKET_LINE, STATUS_LINE = 0, 4, 7
STOP_TIMEOUT_S = 30
RESTART_PAUSE_S = 0.5
# Its input closes when this process ends, even by `kill -9`, and then it stops Postgres.
WATCHDOG = 'read -r _; kill -INT "$0"'


class Postmaster:
    def __init__(self, data: Path, launch: Callable[[], subprocess.Popen[bytes]]) -> None:
        self._data = data
        self._launch = launch
        self._stopping = threading.Event()
        self._turn = threading.Lock()
        self._start()
        self._keeper = threading.Thread(target=self._restart_when_it_dies, daemon=True)

    def wait_until_ready(self) -> bool:
        """False if Postgres gave up. Recovery after a crash takes as long as it takes."""
        while self._process.poll() is None:
            if _pid_file_line(self._data, STATUS_LINE) == "ready":
                self._keeper.start()
                return True
            time.sleep(0.02)
        return False

    def stop(self) -> None:
        with self._turn:
            self._stopping.set()
            self._process.send_signal(signal.SIGINT)
            try:
                self._process.wait(STOP_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                self._process.send_signal(signal.SIGQUIT)
            self._dismiss_watchdog()

    def _start(self) -> None:
        self._process = self._launch()
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", WATCHDOG, str(self._process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _dismiss_watchdog(self) -> None:
        with self._watchdog:
            self._watchdog.kill()

    def _restart_when_it_dies(self) -> None:
        while True:
            self._process.wait()
            self._stopping.wait(RESTART_PAUSE_S)
            with self._turn:
                if self._stopping.is_set():
                    return
                self._dismiss_watchdog()
                self._start()


def label(data: Path) -> str:
    """A setting that does nothing but show, in the process list, whose Postgres this is."""
    return f"--flattop.data={data}"


def socket_folder(data: Path) -> Path | None:
    """Where the Postgres that is running on this data listens."""
    folder = _pid_file_line(data, SOCKET_LINE)
    return Path(folder) if folder else None


def stop_orphan(data: Path) -> None:
    """Clear up after a server that was killed. The caller holds the data folder's lock."""
    with suppress(ValueError, psutil.Error):
        orphan = psutil.Process(int(_pid_file_line(data, PID_LINE)))
        # After a reboot, or in a copy of the folder, the number may belong to anything.
        if label(data) in orphan.cmdline():
            orphan.send_signal(signal.SIGINT)
            deadline = time.monotonic() + STOP_TIMEOUT_S
            while orphan.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    return
                time.sleep(0.02)
    (data / PID_FILE).unlink(missing_ok=True)


def _pid_file_line(data: Path, number: int) -> str:
    try:
        return (data / PID_FILE).read_text(errors="replace").splitlines()[number].strip()
    except (FileNotFoundError, IndexError):
        return ""
