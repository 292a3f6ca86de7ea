"""The `--roster` and `--catalogue` flags of the commands that read a set-up."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

from domain.model.setup.units import Catalogue
from domain.text.narration import Language
from server.files.catalogue.entries import CatalogueFile, parse_catalogue
from server.files.disk import read_bounded
from server.files.rosters import MOST_ROSTER_BYTES, Roster, parse_roster
from server.files.sheets import ReadCatalogue, ReadRoster

T = TypeVar("T")


def add_spreadsheet_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, taken in (("--roster", "players and units"), ("--catalogue", "weapons, abilities and models")):
        parser.add_argument(
            flag, type=Path, metavar="FILE", help=f"take {taken} from a CSV, TSV or xlsx file"
        )


def spreadsheet_readers(args: argparse.Namespace) -> tuple[ReadRoster | None, ReadCatalogue | None]:
    return _reader(parse_roster, args.roster), _reader(parse_catalogue, args.catalogue)


def _reader(
    parse: Callable[[bytes, str, Catalogue], T], path: Path | None
) -> Callable[[Catalogue], T] | None:
    return None if path is None else partial(parse, read_bounded(path, MOST_ROSTER_BYTES), str(path))


def print_notes(spreadsheets: Iterable[CatalogueFile | Roster], language: Language) -> None:
    for spreadsheet in spreadsheets:
        for note in spreadsheet.notes:
            print(note.told(spreadsheet.name, language), file=sys.stderr)
