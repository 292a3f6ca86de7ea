"""Apply the rules to a score sheet, and write the record."""

import argparse
import sys
from functools import partial
from pathlib import Path

from domain.text.narration import Language, terms
from server.cli.language import add_language_argument
from server.files.disk import read_bounded
from server.files.nodes import MOST_SHEET_BYTES
from server.files.records import write_record
from server.files.rosters import MOST_ROSTER_BYTES, parse_roster
from server.files.sheets import Played, play_sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="a score sheet, in YAML or JSON")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where to write the record")
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="take players and units from a CSV, TSV or xlsx file"
    )
    add_language_argument(parser, of="messages")


def run(args: argparse.Namespace) -> None:
    language: Language = args.lang
    played = _play(args.sheet, args.roster)
    write_record(args.out, played.events, inputs=filter(None, (args.sheet, args.roster)))
    for note in played.roster.notes if played.roster else ():
        print(note.told(str(args.roster), language), file=sys.stderr)
    result = played.match.game.result
    standing = terms(language).result(result) if result else terms(language).say("recording.unfinished")
    written = {"events": len(played.events), "out": args.out, "standing": standing}
    # On standard error, so that `--out /dev/stdout` gives the record alone.
    print(terms(language).say("recording.written", written), file=sys.stderr)


def _play(sheet: Path, roster: Path | None) -> Played:
    content = read_bounded(sheet, MOST_SHEET_BYTES)
    if roster is None:
        return play_sheet(content, str(sheet))
    read_roster = partial(parse_roster, read_bounded(roster, MOST_ROSTER_BYTES), str(roster))
    return play_sheet(content, str(sheet), read_roster)
