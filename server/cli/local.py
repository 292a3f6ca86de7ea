"""Reaching this machine's own server, through its database, whether or not it is running."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from server.cli.database import reach_database, warn
from server.command_error import CommandError
from server.errors import RequestError
from server.services import Services, open_services
from server.settings import Settings
from server.store.schema import migrate

T = TypeVar("T")


def with_services(folder: Path, work: Callable[[Services], Awaitable[T]], key: bytes | None = None) -> T:
    with reach_database(folder, join=True) as url:
        warn(migrate(url))
        return with_services_at(url, work, key)


def with_services_at(url: str, work: Callable[[Services], Awaitable[T]], key: bytes | None = None) -> T:
    """No secret is made. With no `key`, the services sign with one that nobody knows."""

    async def run() -> T:
        async with open_services(
            Settings(url, secrets.token_hex(), key or secrets.token_bytes(32))
        ) as services:
            return await work(services)

    try:
        return asyncio.run(run())
    except RequestError as error:
        raise CommandError(str(error)) from None
