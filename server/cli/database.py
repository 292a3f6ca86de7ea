"""Gets a command its database: the one that the environment names, or else the embedded one."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from server.command_error import CommandError
from server.settings import Settings, data_folder, organiser_token, signing_key
from server.store.schema import migrate
from server.store.url import named_url, read_url


def add_data_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="for the database and the secrets (default: FLATTOP_DATA, else your user's data folder)",
    )


@contextmanager
def migrated_database(folder: Path) -> Iterator[Settings]:
    token, key = organiser_token(folder), signing_key(folder)
    with reach_database(folder) as url:
        warn(migrate(url))
        is_embedded = not named_url()
        yield Settings(url, token, key, database_folder=folder if is_embedded else None)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"flattop: warning: {warning}", file=sys.stderr)


def holds_data(folder: Path) -> bool:
    return bool(named_url()) or (folder / "postgres").is_dir()


def used_folder(chosen: Path | None) -> Path:
    """For a command that must not take a mistyped folder for a new server."""
    folder = data_folder(chosen)
    if not holds_data(folder):
        raise CommandError(
            f"{folder} holds no server's data: choose another --data, or set FLATTOP_DATABASE_URL"
        )
    return folder


def running_database(folder: Path) -> str | None:
    """Its URL, unless it is the embedded one and nobody has started it."""
    if url := named_url():
        return url
    from server.postgres.embedded import running_url

    return running_url(folder)


def reach_database(folder: Path, *, join: bool = False) -> AbstractContextManager[str]:
    """Its URL, with the schema as it is. With `join`, an embedded one that is running already is shared."""
    if url := named_url():
        warn(read_url(url).warnings)
        return nullcontext(url)
    from server.postgres.embedded import embedded_postgres, running_url

    if join and (running := running_url(folder)):
        return nullcontext(running)
    return embedded_postgres(folder)
