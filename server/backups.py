"""A backup is one zip: a manifest with the server's secrets, and each table's rows."""

import asyncio
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from server.command_error import UNREADABLE, CommandError
from server.files.disk import whole_file
from server.settings import ORGANISER_TOKEN_FILE, SIGNING_KEY_FILE, Secrets, keep_secrets, known_secrets
from server.store.snapshots import Layout, copy_in, copy_out

MANIFEST: Final = "flattop-backup.json"


class Manifest(Struct, frozen=True):
    format: Literal[1]
    layout: Layout
    signing_key: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    organiser_token: Annotated[str, Meta(pattern="^[!-~]+$")] | None


def back_up(url: str, folder: Path, out: Path) -> None:
    token, key = known_secrets(folder)
    if key is None:
        raise CommandError(
            f"{folder} has no signing key: name the server's --data, or set FLATTOP_SIGNING_KEY"
        )
    inputs = [folder / SIGNING_KEY_FILE, folder / ORGANISER_TOKEN_FILE]
    with (
        whole_file(out, inputs=inputs, private=True) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        layout = asyncio.run(copy_out(url, lambda table: archive.open(_member(table), "w", force_zip64=True)))
        archive.writestr(MANIFEST, msgspec.json.encode(Manifest(1, layout, key.hex(), token)))


@dataclass(frozen=True)
class Backup:
    _archive: zipfile.ZipFile
    _manifest: Manifest

    def restore(self, url: str, folder: Path) -> None:
        """The secrets are written first, so that the data is never there without its key."""
        secrets = Secrets(self._manifest.organiser_token, bytes.fromhex(self._manifest.signing_key))
        asyncio.run(copy_in(url, self._manifest.layout, self._table, lambda: keep_secrets(folder, secrets)))

    def _table(self, table: str) -> IO[bytes]:
        return self._archive.open(_member(table))


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Every checksum is tested before anything is touched."""
    with _seekable(path) as file:
        try:
            archive = zipfile.ZipFile(file)
            if archive.testzip():
                raise zipfile.BadZipFile
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
            for table in manifest.layout.tables:
                archive.getinfo(_member(table))
        except msgspec.ValidationError:
            raise CommandError(
                f"{path} is a backup of a kind that this Flattop can't read", UNREADABLE
            ) from None
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
            raise CommandError(f"{path} is not a Flattop backup, or is damaged", UNREADABLE) from None
        yield Backup(archive, manifest)


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """A zip is read from its end, so one that is piped in, as to a container, is put on disk first."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"{path} can't be opened: {error.strerror}", UNREADABLE) from None
    with file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            yield copy


def _member(table: str) -> str:
    return f"tables/{table}.tsv"
