"""Give unfinished matches new dice, after the database has been restored by other means."""

import argparse

from server.cli.database import add_data_argument, used_folder
from server.cli.local import with_services
from server.matches.resuming import resume_restored
from server.services import Services
from server.store import resumptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    print(f"Unfinished matches resumed: {with_services(used_folder(args.data), _resume)}.")


async def _resume(services: Services) -> int:
    await resumptions.owe_to_unfinished(services.db)
    return await resume_restored(services.play)
