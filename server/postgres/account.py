"""Runs Postgres's programs as an account that Postgres accepts: anybody but root."""

import os
import pwd
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from server.command_error import CommandError

assert sys.platform != "win32"

NOBODY = 65534
OPEN_FILES = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    """Who runs Postgres, and the path by which they reach its data."""

    data: Path
    user: int | None = None
    group: int | None = None
    descriptors: tuple[int, ...] = ()

    def start(self, command: Sequence[str | Path], log: IO[bytes]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [*command, "-D", self.data],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C"},
            user=self.user,
            group=self.group,
            extra_groups=None if self.user is None else [],
            pass_fds=self.descriptors,
            # Ctrl-C must reach the server first, which stops Postgres when it has finished with it.
            start_new_session=True,
        )

    def take(self, folder: Path) -> None:
        """Become the owner of a folder that Flattop made for Postgres."""
        if self.user is not None and self.group is not None:
            for path in (*folder.rglob("*"), folder):
                with suppress(FileNotFoundError):
                    os.chown(path, self.user, self.group, follow_symlinks=False)


@contextmanager
def account_for(data: Path) -> Iterator[Account]:
    if os.geteuid() != 0:
        yield Account(data)
        return
    if not OPEN_FILES.is_dir():
        raise CommandError("Postgres won't run as root: run as an ordinary user, or set FLATTOP_DATABASE_URL")
    # The folders above may be closed to everyone but root. An inherited descriptor leads
    # straight to the data, so their permissions can stay as they are.
    descriptor = os.open(data, os.O_RDONLY)
    try:
        # Data that an ordinary user made stays theirs, even after one run under sudo.
        owner = os.fstat(descriptor)
        user, group = (owner.st_uid, owner.st_gid) if owner.st_uid else _unprivileged()
        account = Account(OPEN_FILES / str(descriptor), user, group, (descriptor,))
        if user != owner.st_uid:
            account.take(data)
        yield account
    finally:
        os.close(descriptor)


def _unprivileged() -> tuple[int, int]:
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            entry = pwd.getpwnam(name)
            return entry.pw_uid, entry.pw_gid
    return NOBODY, NOBODY
