"""Make the match list again from the events, whether or not the server is running."""

import argparse

from server.cli.database import add_data_argument, used_folder
from server.cli.local import with_services


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    listed = with_services(used_folder(args.data), lambda services: services.rebuild_lists())
    print(f"Matches listed again: {listed}.")
