"""Bring a backup back into a new data folder or an empty database, with new dice for unfinished matches."""

import argparse
from pathlib import Path

from server.backups import open_backup
from server.cli.database import add_data_argument, reach_database
from server.cli.local import with_services_at
from server.matches.resuming import resume_restored
from server.services import Services
from server.settings import data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `flattop backup` wrote")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    folder = data_folder(args.data)
    with open_backup(args.file) as backup, reach_database(folder) as url:
        backup.restore(url, folder)
        resumed = with_services_at(url, _finish)
    print(f"Restored {args.file}. Unfinished matches resumed: {resumed}.")


async def _finish(services: Services) -> int:
    await services.update_lists()
    return await resume_restored(services.play)
