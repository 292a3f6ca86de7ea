"""Keep a public server up to date with this machine's public matches and tournaments."""

import argparse
import time
from collections.abc import Awaitable, Callable
from functools import cache, partial
from pathlib import Path
from typing import Final

import httpx

from server.cli.database import add_data_argument, running_database, used_folder, warn
from server.cli.local import with_services_at
from server.cli.remote import TOKEN_VARIABLE, authorization, server_address
from server.command_error import CommandError
from server.jobs.priority import give_way
from server.publishing.link import Link, TokenRefused
from server.publishing.planning import Planner
from server.publishing.publisher import Publisher
from server.services import Services
from server.settings import known_secrets
from server.store.schema import migrate
from server.store.url import read_url
from server.terminal import printable

WAIT_S: Final = 2
NICENESS: Final = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--server",
        type=server_address,
        required=True,
        metavar="URL",
        help=f"the public server; its token for this venue is in {TOKEN_VARIABLE}",
    )
    add_data_argument(parser)
    parser.epilog = "Run it beside flattop serve. It sends only what a spectator here may see."


def run(args: argparse.Namespace) -> None:
    folder = used_folder(args.data)
    key = known_secrets(folder).signing_key
    if key is None:
        raise CommandError(
            f"{folder} has no signing key: give the --data or FLATTOP_SIGNING_KEY that serve has"
        )
    if not authorization():
        raise CommandError(f"put the token that {args.server} issued for this venue in {TOKEN_VARIABLE}")
    _say(f"Publishing to {args.server} (Ctrl-C stops it)")
    give_way(NICENESS)
    try:
        _follow_database(folder, key, partial(_publish, args.server, cache(_say)))
    except TokenRefused:
        raise CommandError(
            f"{args.server} refuses the token in {TOKEN_VARIABLE}: ask its organiser for a publishing token"
        ) from None


def _follow_database(folder: Path, key: bytes, work: Callable[[Services], Awaitable[None]]) -> None:
    """It starts no database of its own, which would keep `flattop serve` from starting."""
    if url := running_database(folder):
        warn(read_url(url).warnings)
    said = None
    while True:
        try:
            url = running_database(folder)
            if url is None:
                raise CommandError("flattop serve is not running")
            warn(migrate(url))
            said = None
            with_services_at(url, work, key)
        except CommandError as error:
            if str(error) != said:
                _say(f"Waiting for this machine's database: {error}")
            said = str(error)
        time.sleep(WAIT_S)


async def _publish(server: str, say_once: Callable[[str], None], services: Services) -> None:
    planner = Planner(services.db, services.match_reader, services.tournaments, services.signer, say_once)
    async with httpx.AsyncClient(headers=authorization()) as http:
        await Publisher(planner, Link(http, server), _say).run()


def _say(text: str) -> None:
    print(time.strftime("%H:%M:%S"), printable(text), flush=True)
