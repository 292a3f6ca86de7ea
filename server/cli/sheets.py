"""A score sheet or a set-up, and its roster, as commands take them."""

import argparse
from functools import partial
from pathlib import Path

from server.files.disk import read_bounded
from server.files.nodes import MOST_SHEET_BYTES
from server.files.rosters import MOST_ROSTER_BYTES, parse_roster
from server.files.sheets import Played, play_sheet


def add_roster_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="take players and units from a CSV, TSV or xlsx file"
    )


def play_files(sheet: Path, roster: Path | None) -> Played:
    content = read_bounded(sheet, MOST_SHEET_BYTES)
    if roster is None:
        return play_sheet(content, str(sheet))
    read_roster = partial(parse_roster, read_bounded(roster, MOST_ROSTER_BYTES), str(roster))
    return play_sheet(content, str(sheet), read_roster)
