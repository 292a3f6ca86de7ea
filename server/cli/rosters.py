"""The `--roster` flag of the commands that read a set-up."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from domain.model.setup.units import Catalogue
from domain.text.narration import Language
from server.files.disk import read_bounded
from server.files.rosters import MOST_ROSTER_BYTES, Roster, parse_roster


def add_roster_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="take players and units from a CSV, TSV or xlsx file"
    )


def roster_reader(path: Path | None) -> Callable[[Catalogue], Roster] | None:
    return None if path is None else partial(parse_roster, read_bounded(path, MOST_ROSTER_BYTES), str(path))


def print_notes(roster: Roster | None, language: Language) -> None:
    if roster is not None:
        for note in roster.notes:
            print(note.told(roster.name, language), file=sys.stderr)
