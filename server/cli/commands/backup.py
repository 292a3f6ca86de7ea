"""Save the database and the secrets in one file, whether or not the server is running."""

import argparse
import sys
from pathlib import Path

from server.backups import back_up
from server.cli.database import add_data_argument, reach_database, used_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the zip to write")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    folder = used_folder(args.data)
    with reach_database(folder, join=True) as url:
        back_up(url, folder, args.out)
    # On standard error, as the file may be standard output.
    print(f"Wrote {args.out}. Keep it secret: it holds the signing key and dice to come.", file=sys.stderr)
