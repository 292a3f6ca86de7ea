"""Postgres on Windows: on loopback with a password, in a job that ends with the server."""

import _winapi
import ctypes
import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import quote

import psutil

from server.command_error import CommandError
from server.postgres import job_object
from server.postgres.binaries import Binaries
from server.postgres.pid_file import PID_FILE, Line, stated
from server.postgres.postmaster import STOP_TIMEOUT_S, Postmaster

assert sys.platform == "win32"

LOOPBACK = "127.0.0.1"
PASSWORD_FILE = "flattop-password"
LONGEST_RECOVERY_S = 24 * 3600
LONGEST_PATH = 32_768


def scratch_parent() -> str | None:
    """A folder with an ASCII name. The temporary one has the user's name in its path."""
    return os.environ.get("PROGRAMDATA")


def url_of(data: Path, user: str) -> str | None:
    port = stated(data, Line.PORT)
    return (
        f"postgresql://{user}:{_password(data)}@{LOOPBACK}:{port}/postgres?sslmode=disable" if port else None
    )


def stop_orphan(data: Path) -> None:
    """The job leaves none, but the number in a killed one's file may now belong to anything."""
    (data / PID_FILE).unlink(missing_ok=True)


def _password(data: Path) -> str:
    try:
        return quote((data / PASSWORD_FILE).read_text("utf-8").strip())
    except FileNotFoundError:
        raise CommandError(
            f"{data} has no {PASSWORD_FILE}: move data from Linux or macOS with backup and restore"
        ) from None


class Programs:
    def __init__(self, binaries: Binaries, scratch: Path, log: IO[bytes]) -> None:
        job_object.end_children_with_this_process()
        self._scratch, self._log = scratch, log
        _open_to_user(scratch)
        self._folder = self._in_ascii(binaries.folder.parent) / binaries.folder.name

    def initialise(self, data: Path, options: Sequence[str]) -> bool:
        _open_to_user(data.parent)
        _open_to_user(data)
        password, handed_over = secrets.token_hex(32), self._scratch / PASSWORD_FILE
        handed_over.write_text(password, "utf-8")
        login = ("--auth=scram-sha-256", f"--pwfile={handed_over}")
        if self._start("initdb", self._in_ascii(data), *options, *login).wait() != 0:
            return False
        handed_over.unlink()
        with (data / PASSWORD_FILE).open("w", encoding="utf-8") as kept:
            print(password, file=kept, flush=True)
            os.fsync(kept.fileno())
        return True

    @contextmanager
    def starter(self, data: Path, options: Sequence[str]) -> Iterator[Callable[[], Postmaster]]:
        _password(data)  # Data that has none would let anybody on this machine in.
        with socket.create_server((LOOPBACK, 0)) as free:
            listening = (f"--listen_addresses={LOOPBACK}", f"--port={free.getsockname()[1]}")
        pg_ctl = partial(self._start, "pg_ctl", self._in_ascii(data), "--silent")
        yield lambda: _Controlled(data, pg_ctl, " ".join([*listening, *options]))

    def _start(self, program: str, data: Path, *arguments: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [self._folder / f"{program}.exe", "-D", data, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            cwd=self._folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
            # With a console of its own. Ctrl-C must reach only the server, which stops Postgres last.
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    def _in_ascii(self, folder: Path) -> Path:
        """Postgres reads paths in the system's code page, and initdb then takes them for UTF-8."""
        for name in (str(folder), _short_name(folder)):
            if name and name.isascii():
                return Path(name)
        # A drive may keep no short names, and on a Japanese system they may be in Japanese.
        junction = self._scratch / secrets.token_hex(4)
        try:
            _winapi.CreateJunction(str(folder), str(junction))
        except OSError:
            raise CommandError(f"Postgres can't use {folder}: move it to a path in ASCII letters") from None
        return junction


class _Controlled:
    """Postgres refuses to run with an administrator's rights, and only `pg_ctl` gives them up."""

    def __init__(self, data: Path, pg_ctl: Callable[..., subprocess.Popen[bytes]], options: str) -> None:
        self._data, self._pg_ctl = data, pg_ctl
        self._starting = pg_ctl("start", f"--timeout={LONGEST_RECOVERY_S}", "-o", options)

    def wait_until_ready(self) -> bool:
        while self._starting.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                self._starting.wait(0.1)  # Ctrl-C can't interrupt a wait.
        return self._starting.returncode == 0

    def wait_until_ended(self) -> None:
        if self.wait_until_ready():
            with suppress(ValueError, psutil.Error):
                psutil.Process(int(stated(self._data, Line.PID))).wait()

    def stop(self) -> None:
        self._starting.kill()
        if stated(self._data, Line.PID):
            self._pg_ctl("stop", "--mode=fast", f"--timeout={STOP_TIMEOUT_S}").wait()


def _short_name(folder: Path) -> str:
    name = ctypes.create_unicode_buffer(LONGEST_PATH)
    ctypes.windll.kernel32.GetShortPathNameW(str(folder), name, len(name))
    return name.value


def _open_to_user(folder: Path) -> None:
    """An administrator's private folder belongs to the administrators, and Postgres is not among them."""
    if ctypes.windll.shell32.IsUserAnAdmin():
        grant = f"{psutil.Process().username()}:(OI)(CI)F"
        subprocess.run(
            ["icacls", folder, "/grant", grant], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
