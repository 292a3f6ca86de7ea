"""Run the server, with an embedded Postgres unless FLATTOP_DATABASE_URL is set."""

import argparse
import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from domain.model.setup.scenario import ScenarioId
from server.cli.database import add_data_argument, migrated_database
from server.cli.local import with_services_at
from server.command_error import MISTYPED, CommandError
from server.demo.bot_runner import BotRunner
from server.demo.stage import keep_exhibiting, stage_demo
from server.matches.resuming import resume_restored
from server.services import Services
from server.serving import venue
from server.serving.listener import address_of, allow_many_connections, listen
from server.serving.logs import chosen_level, configure_logging
from server.serving.metrics import Metrics, published_metrics
from server.serving.supervisor import other_workers
from server.serving.worker import Worker
from server.settings import ORGANISER_TOKEN_FILE, Site, data_folder

MOST_WORKERS = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--demo", action="store_true", help="have bots play, so that there is something to see"
    )
    reach = parser.add_mutually_exclusive_group()
    reach.add_argument(
        "--venue",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="listen on the local network, and show a QR code of this address (default: the wifi's)",
    )
    reach.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, metavar="N", help="default: 8000; 0 picks a free one"
    )
    add_data_argument(parser)
    parser.add_argument(
        "--workers", type=_between(1, MOST_WORKERS), default=1, metavar="N", help="processes (default: 1)"
    )
    parser.add_argument(
        "--metrics",
        type=_address,
        metavar="[HOST:]PORT",
        help="serve Prometheus metrics (default host: loopback)",
    )


def run(args: argparse.Namespace) -> None:
    chosen_level()  # A bad one is told before Postgres is started.
    if args.workers > 1 and sys.platform == "win32":
        raise CommandError("on Windows, processes can't share a port: leave out --workers", MISTYPED)
    allow_many_connections()
    folder = data_folder(args.data)
    at_venue = args.venue is not None
    host = venue.EVERY_INTERFACE if at_venue else args.host
    on_the_network = venue.local_addresses(args.venue) if at_venue else []
    with (
        listen(host, args.port) as listener,
        published_metrics(*args.metrics) if args.metrics else nullcontext() as metrics_port,
        migrated_database(folder) as settings,
    ):
        configure_logging(settings)
        with_services_at(settings.database_url, lambda services: resume_restored(services.play))
        address = address_of(listener)
        port = listener.getsockname()[1]
        site = Site(args.demo, on_the_network[0].url(port) if on_the_network else None)
        settings = replace(settings, site=site)

        async def greet(services: Services) -> None:
            variable = "FLATTOP_ORGANISER_TOKEN"
            where = variable if os.environ.get(variable, "").strip() else folder / ORGANISER_TOKEN_FILE
            print(f"Flattop is at {address} (Ctrl-C stops it)")
            print(f"The organiser's token is in {where}")
            if args.metrics:
                print(f"Metrics are on port {metrics_port} of {args.metrics[0]}")
            if at_venue:
                venue.print_invitation(on_the_network, port)
            sys.stdout.flush()
            await services.update_lists()
            if args.demo:
                await _run_demo(services, address)

        first = Worker(settings, greet, metrics=Metrics() if args.metrics else None)
        with other_workers(
            args.workers - 1,
            settings,
            listener,
            measured=bool(args.metrics),
            wanted=lambda: not first.should_exit,
        ):
            first.run([listener])


async def _run_demo(services: Services, address: str) -> None:
    stage = await stage_demo(services)
    print(f"See a match between bots at {address}/matches/{stage.replays[ScenarioId.CARRIER_BATTLE]}")
    print(f"Another is being played at {address}/matches/{stage.live}", flush=True)
    async with asyncio.TaskGroup() as bots:
        bots.create_task(BotRunner(services).run())
        bots.create_task(keep_exhibiting(services))


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    return host.strip("[]") or "127.0.0.1", _between(0, 65535)(port)


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return number
