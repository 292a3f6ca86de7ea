"""Reaching this machine's own server, through its database, whether or not it is running."""

import asyncio
import os
import secrets
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from server.cli.database import shared_database
from server.errors import Rejection
from server.failure import Failure
from server.services import Services, open_services
from server.settings import SIGNING_KEY_FILE, Settings, signing_key

T = TypeVar("T")


def with_services(folder: Path, work: Callable[[Services], Awaitable[T]], key: bytes | None = None) -> T:
    """No secret is made. With no `key`, the services sign with one that nobody knows."""

    async def run(url: str) -> T:
        async with open_services(
            Settings(url, secrets.token_hex(), key or secrets.token_bytes(32))
        ) as services:
            return await work(services)

    with shared_database(folder) as url:
        try:
            return asyncio.run(run(url))
        except Rejection as rejection:
            raise Failure(str(rejection)) from None


def existing_key(folder: Path) -> bytes | None:
    """A new key would sign what no player has a receipt from, so with none the records go out unsigned."""
    if os.environ.get("FLATTOP_SIGNING_KEY", "").strip() or (folder / SIGNING_KEY_FILE).exists():
        return signing_key(folder)
    print(f"flattop: {folder} has no signing key, so nothing will be signed here", file=sys.stderr)
    return None
