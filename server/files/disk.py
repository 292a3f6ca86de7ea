"""Reads a file up to a limit, and writes one whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Final

from server.command_error import CommandError
from server.files.causes import FileCause
from server.files.faults import FileError

MEGABYTE: Final = 1024 * 1024
_STANDARD_OUTPUT: Final = Path("/dev/stdout")
_STANDARD_OUTPUT_DESCRIPTOR: Final = 1  # Windows has no such path.


def read_bounded(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded too.
            require_within(os.fstat(file.fileno()).st_size, most_bytes, str(path))
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise FileError.of(str(path), None, FileCause.CANNOT_OPEN, detail=error.strerror or error) from error
    require_within(len(content), most_bytes, str(path))
    return content


def require_within(size: int, most_bytes: int, name: str) -> None:
    if size > most_bytes:
        raise FileError.of(name, None, FileCause.TOO_LARGE, most=most_bytes // MEGABYTE)


@contextmanager
def whole_file(path: Path, *, inputs: Iterable[Path] = (), private: bool = False) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` only if the block ends well. It is never one of `inputs`.

    A `private` file is never for a moment readable by anybody but its owner.
    """
    if path.exists() and not path.is_file():  # a pipe or a device can't be replaced
        with path.open("wb") as stream:
            yield stream
        return
    if path == _STANDARD_OUTPUT and not private:  # replacing the file behind it would undo a `>>`
        with open(_STANDARD_OUTPUT_DESCRIPTOR, "wb", closefd=False) as stream:
            yield stream
        return
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise CommandError(f"{path} is being read, so it can't be written too: choose another name")
    target = path.resolve()
    partial = target.with_name(f".flattop-{secrets.token_hex(8)}.part")
    mode = 0o600 if private else 0o666
    try:
        file = open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and not private:
            shutil.copymode(target, partial)
        try:
            partial.replace(target)
        except PermissionError as error:  # as on Windows, while Excel has it open
            raise _unwritable(path, error) from error
    finally:
        partial.unlink(missing_ok=True)


def _unwritable(path: Path, error: OSError) -> CommandError:
    return CommandError(f"{path} can't be written: {error.strerror or error}")
