"""What a server is configured with, from the environment and its data folder."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from server.command_error import CommandError

ORGANISER_TOKEN_FILE = "organiser-token"
SIGNING_KEY_FILE = "signing-key"


@dataclass(frozen=True)
class Site:
    """How `serve` was started. At a venue, `address` is where other devices reach it."""

    demo: bool = False
    address: str | None = None


@dataclass(frozen=True)
class Settings:
    """`database_folder` holds the embedded database, if that is the one in use."""

    database_url: str = field(repr=False)
    organiser_token: str = field(repr=False)
    signing_key: bytes = field(repr=False)
    site: Site = field(default_factory=Site)
    database_folder: Path | None = None


class Secrets(NamedTuple):
    organiser_token: str | None
    signing_key: bytes | None


def data_folder(chosen: Path | None) -> Path:
    folder = chosen or Path(os.environ.get("FLATTOP_DATA") or user_data_path("flattop", appauthor=False))
    return folder.expanduser().resolve()


def organiser_token(folder: Path) -> str:
    token, source = _secret("FLATTOP_ORGANISER_TOKEN", folder / ORGANISER_TOKEN_FILE)
    if not re.fullmatch(r"[!-~]+", token):
        raise CommandError(f"{source} must hold one token, of ASCII letters, digits and punctuation")
    return token


def signing_key(folder: Path) -> bytes:
    """The private half of the Ed25519 key that signs receipts."""
    key, source = _secret("FLATTOP_SIGNING_KEY", folder / SIGNING_KEY_FILE)
    if not re.fullmatch(r"[0-9a-fA-F]{64}", key):
        raise CommandError(f"{source} must hold 64 hex digits")
    return bytes.fromhex(key)


def known_secrets(folder: Path) -> Secrets:
    """Those that there are already. None is made."""

    def is_known(variable: str, file: str) -> bool:
        return bool(os.environ.get(variable, "").strip()) or (folder / file).exists()

    return Secrets(
        organiser_token(folder) if is_known("FLATTOP_ORGANISER_TOKEN", ORGANISER_TOKEN_FILE) else None,
        signing_key(folder) if is_known("FLATTOP_SIGNING_KEY", SIGNING_KEY_FILE) else None,
    )


def keep_secrets(folder: Path, restored: Secrets) -> None:
    """An organiser's token that is here already stays. Another key would disown the players' receipts."""
    token, key = known_secrets(folder)
    if key not in (None, restored.signing_key):
        raise CommandError(
            f"FLATTOP_SIGNING_KEY, or else {folder / SIGNING_KEY_FILE}, is not the backup's signing key: "
            "remove it, or restore to a new --data folder"
        )
    if restored.signing_key and not key:
        _write_once(folder / SIGNING_KEY_FILE, restored.signing_key.hex())
    if restored.organiser_token and not token:
        _write_once(folder / ORGANISER_TOKEN_FILE, restored.organiser_token)


def _secret(variable: str, file: Path) -> tuple[str, str]:
    """A secret and where it came from: the environment, else a file that is made on first use."""
    if value := os.environ.get(variable, "").strip():
        return value, variable
    try:
        if not file.exists():
            _write_once(file, secrets.token_hex(32))
        return file.read_text(encoding="utf-8-sig", errors="replace").strip(), str(file)
    except OSError as error:
        raise CommandError(
            f"{file.parent} can't be the data folder ({error.strerror}): choose another --data"
        ) from None


def _write_once(file: Path, secret: str) -> None:
    """Whole or not at all, readable by its owner alone, and never over another server's."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        print(secret, file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, file)
