"""Creates a database in a data folder, and serves it to this user alone."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from server.command_error import CommandError
from server.postgres.binaries import find_binaries
from server.postgres.postmaster import kept_running

if sys.platform == "win32":
    from server.postgres import windows as system
else:
    from server.postgres import unix as system

DATA = "postgres"
LOG = "postgres.log"
USER = "flattop"
INITDB_OPTIONS = ("--username", USER, "--encoding=UTF8", "--locale=C")
# On macOS and Windows, Postgres's default leaves a commit in the drive's cache, where a power cut loses it.
WAL_SYNC_METHODS = {"darwin": "fsync_writethrough", "win32": "fsync"}


@contextmanager
def embedded_postgres(folder: Path) -> Iterator[str]:
    """Run the Postgres in this data folder, making it if need be, and give its URL."""
    folder = folder.resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    data = folder / DATA
    with ExitStack() as stack:
        stack.enter_context(_sole_use(folder))
        system.stop_orphan(data)
        scratch = stack.enter_context(_scratch_folder(folder))
        binaries = find_binaries(_data_version(data))
        programs = system.Programs(binaries, scratch, stack.enter_context((folder / LOG).open("ab")))
        if not data.exists():
            _initialise(data, programs)
        start = stack.enter_context(programs.starter(data, _options()))
        if not (stack.enter_context(kept_running(start)) and (url := system.url_of(data, USER))):
            raise _failure("start", folder)
        yield url


def running_url(folder: Path) -> str | None:
    """The URL of the Postgres that another process is running in this data folder."""
    url = system.url_of(folder / DATA, USER)
    # After a crash the note of its address is still there, but the lock has been let go.
    return url if url and _is_in_use(folder) else None


def _options() -> list[str]:
    options = ["--log_error_verbosity=terse"]  # An error's details may quote a row, and so a seed.
    if method := WAL_SYNC_METHODS.get(sys.platform):
        options.append(f"--wal_sync_method={method}")
    return options


def _is_in_use(folder: Path) -> bool:
    try:
        with _sole_use(folder):
            return False
    except CommandError:
        return True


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
    """A private folder that Postgres can reach, wherever its data is."""
    note = folder / "scratch"
    left_behind = Path(note.read_text("utf-8", "replace")) if note.exists() else None
    if left_behind and left_behind.name.startswith("flattop-pg-") and not any(left_behind.glob(".s.*")):
        shutil.rmtree(left_behind, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="flattop-pg-", dir=system.scratch_parent()) as scratch:
        note.write_text(scratch, "utf-8")
        yield Path(scratch)
    note.unlink(missing_ok=True)


def _data_version(data: Path) -> int | None:
    if not data.exists():
        return None
    try:
        return int((data / "PG_VERSION").read_bytes())
    except (FileNotFoundError, ValueError):
        raise CommandError(
            f"{data} is not a Postgres data folder: move it, or choose another --data"
        ) from None


def _initialise(data: Path, programs: system.Programs) -> None:
    # Made under another name, so that an interrupted first start leaves nothing half done.
    unfinished = Path(tempfile.mkdtemp(prefix=f"{DATA}-new-", dir=data.parent))
    try:
        if not programs.initialise(unfinished, INITDB_OPTIONS):
            raise _failure("be set up", data.parent)
        unfinished.rename(data)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _failure(action: str, folder: Path) -> CommandError:
    lines = (folder / LOG).read_text("utf-8", "replace").splitlines()
    causes = (
        [line for line in lines[-20:] if "FATAL" in line or "error" in line] or lines or ["no cause given"]
    )
    return CommandError(f"Postgres could not {action}: {causes[-1].strip()} (see {folder / LOG})")
