"""Apply the rules to a score sheet, and write the record."""

import argparse
import sys
from pathlib import Path

from domain.text.narration import Language, terms
from server.cli.language import add_language_argument
from server.cli.spreadsheets import add_spreadsheet_arguments, print_notes, spreadsheet_readers
from server.files.disk import read_bounded
from server.files.nodes import MOST_SHEET_BYTES
from server.files.records import write_record
from server.files.sheets import play_sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="a score sheet, in YAML or JSON")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where to write the record")
    add_spreadsheet_arguments(parser)
    add_language_argument(parser, of="messages")


def run(args: argparse.Namespace) -> None:
    language: Language = args.lang
    played = play_sheet(
        read_bounded(args.sheet, MOST_SHEET_BYTES), str(args.sheet), *spreadsheet_readers(args)
    )
    write_record(args.out, played.events, inputs=filter(None, (args.sheet, args.roster, args.catalogue)))
    print_notes(played.spreadsheets, language)
    result = played.match.game.result
    standing = terms(language).result(result) if result else terms(language).say("recording.unfinished")
    written = {"events": len(played.events), "out": args.out, "standing": standing}
    # On standard error, so that `--out /dev/stdout` gives the record alone.
    print(terms(language).say("recording.written", written), file=sys.stderr)
