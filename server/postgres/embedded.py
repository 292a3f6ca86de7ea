"""Creates a database in a data folder, and serves it on a private socket."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from server.command_error import CommandError
from server.postgres.account import account_for
from server.postgres.binaries import Binaries, find_binaries
from server.postgres.postmaster import Postmaster, label, socket_folder, stop_orphan

DATA = "postgres"
LOG = "postgres.log"
USER = "flattop"
# Only the socket folder's owner can connect, so no password is needed.
INITDB_OPTIONS = ("--username", USER, "--auth=trust", "--encoding=UTF8", "--locale=C")


@contextmanager
def embedded_postgres(folder: Path) -> Iterator[str]:
    """Run the Postgres in this data folder, making it if need be, and give its URL."""
    folder = folder.resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    data = folder / DATA
    with ExitStack() as stack:
        stack.enter_context(_sole_use(folder))
        stop_orphan(data)
        scratch = stack.enter_context(_scratch_folder(folder))
        binaries = find_binaries(_data_version(data))
        if binaries.bundled and os.geteuid() == 0:
            # A virtual environment that root made may be closed to the account that runs Postgres.
            binaries = binaries.copied_to(scratch)
        if not data.exists():
            _initialise(data, binaries, scratch)
        account = stack.enter_context(account_for(data))
        account.take(scratch)
        log = stack.enter_context((folder / LOG).open("ab"))
        command = [
            str(binaries.folder / "postgres"),
            "-k",
            f'"{scratch}"',
            "--listen_addresses=",
            "--log_error_verbosity=terse",  # An error's details may quote a row, and so a seed.
            label(data),
        ]
        postmaster = Postmaster(data, lambda: account.start(command, log))
        stack.callback(postmaster.stop)
        if not postmaster.wait_until_ready():
            raise _failure("start", folder)
        yield _url(scratch)


def running_url(folder: Path) -> str | None:
    """The URL of the Postgres that another process is running in this data folder."""
    socket = socket_folder(folder / DATA)
    # After a crash the note of the socket is still there, but the lock has been let go.
    return _url(socket) if socket and _is_in_use(folder) else None


def _is_in_use(folder: Path) -> bool:
    try:
        with _sole_use(folder):
            return False
    except CommandError:
        return True


def _url(socket: Path) -> str:
    return f"postgresql://{USER}@/postgres?host={quote(str(socket))}&port=5432"


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    try:
        held = FileLock(folder / "lock", thread_local=False).acquire(blocking=False)
    except Timeout:
        raise CommandError(f"another Flattop is using {folder}: stop it, or choose another --data") from None
    with held:
        yield


@contextmanager
def _scratch_folder(folder: Path) -> Iterator[Path]:
    """A private folder for the socket, whose path may be only about 100 bytes long."""
    note = folder / "scratch"
    left_behind = Path(note.read_text()) if note.exists() else None
    if left_behind and left_behind.name.startswith("flattop-pg-") and not any(left_behind.glob(".s.*")):
        shutil.rmtree(left_behind, ignore_errors=True)
    parent = "/tmp" if os.access("/tmp", os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="flattop-pg-", dir=parent) as scratch:
        note.write_text(scratch)
        yield Path(scratch)
    note.unlink(missing_ok=True)


def _data_version(data: Path) -> int | None:
    if not data.exists():
        return None
    try:
        return int((data / "PG_VERSION").read_text())
    except (FileNotFoundError, ValueError):
        raise CommandError(
            f"{data} is not a Postgres data folder: move it, or choose another --data"
        ) from None


def _initialise(data: Path, binaries: Binaries, scratch: Path) -> None:
    # Made under another name, so that an interrupted first start leaves nothing half done.
    unfinished = Path(tempfile.mkdtemp(prefix=f"{DATA}-new-", dir=data.parent))
    try:
        with account_for(unfinished) as account, (data.parent / LOG).open("ab") as log:
            account.take(scratch)
            if account.start([binaries.folder / "initdb", *INITDB_OPTIONS], log).wait() != 0:
                raise _failure("be set up", data.parent)
        unfinished.rename(data)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _failure(action: str, folder: Path) -> CommandError:
    lines = (folder / LOG).read_text(errors="replace").splitlines()
    causes = (
        [line for line in lines[-20:] if "FATAL" in line or "error" in line] or lines or ["no cause given"]
    )
    return CommandError(f"Postgres could not {action}: {causes[-1].strip()} (see {folder / LOG})")
