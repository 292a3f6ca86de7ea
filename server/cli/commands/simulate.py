"""Have two bots play a stock set-up or your own, and write the record, or an archive of many."""

import argparse
import secrets
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import BinaryIO, Final

from msgspec.structs import replace

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import Setup, SetupSheet
from domain.model.vocabulary import Side
from domain.setup.resolve import resolve
from domain.text.narration import Language
from server.bots.series import bot_matches
from server.bots.simulation import bot_match, require_playable
from server.cli.progress import Progress
from server.cli.spreadsheets import add_spreadsheet_arguments, print_notes, spreadsheet_readers
from server.command_error import MISTYPED, CommandError
from server.exports.archives import ArchiveWriter
from server.exports.histories import file_stem
from server.exports.writer import Exported
from server.files.disk import MEGABYTE, read_bounded, whole_file
from server.files.nodes import MOST_SHEET_BYTES
from server.files.sheets import whole_setup
from server.imports.archive import MOST_ARCHIVE_BYTES, MOST_MEMBERS

_ROOM_FOR_MATCHES: Final = MOST_ARCHIVE_BYTES - 4 * MEGABYTE  # the rest is for the zip's list of files
_FAIR_SAMPLE: Final = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--scenario",
        choices=[scenario.value for scenario in ScenarioId],
        help=f"a stock set-up to play (default: {ScenarioId.CARRIER_BATTLE})",
    )
    what.add_argument(
        "--setup", type=Path, metavar="FILE", help="your own set-up, or a score sheet's, in YAML or JSON"
    )
    add_spreadsheet_arguments(parser)
    parser.add_argument(
        "--count", type=_count, default=1, metavar="N", help="how many matches to play (default: 1)"
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="the same seed gives the same record, and each further match takes the next (default: random)",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="the record, or an archive if it ends in .zip"
    )


def run(args: argparse.Namespace) -> None:
    suffix = args.out.suffix.lower()
    if args.count > 1 and suffix not in ("", ".zip"):
        wanted = args.out.with_suffix(".zip")
        raise CommandError(f"{args.count} matches make an archive: use --out {wanted}", MISTYPED)
    setup, name = _setup(args), args.setup or args.scenario or ScenarioId.CARRIER_BATTLE
    require_playable(setup)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    with whole_file(args.out, inputs=filter(None, (args.setup, args.roster, args.catalogue))) as file:
        if args.count > 1 or suffix == ".zip":
            wins = _write_archive(file, setup, range(seed, seed + args.count))
            written = f"{args.count} match{'es' * (args.count != 1)}"
            played = f"red won {wins[Side.RED]}, blue won {wins[Side.BLUE]}, {wins[None]} drawn"
        else:
            match = bot_match(setup, seed)
            file.write(match.record)
            written, played = f"{match.events} events", f"{match.turns} turns"
    # On standard error, so that `--out /dev/stdout` gives the record alone.
    print(f"Wrote {written} to {args.out}: {name}, seed {seed}, {played}.", file=sys.stderr)


def _setup(args: argparse.Namespace) -> Setup:
    if args.setup:
        content = read_bounded(args.setup, MOST_SHEET_BYTES)
    elif not (args.roster or args.catalogue):
        return resolve(SetupSheet(scenario=ScenarioId(args.scenario or ScenarioId.CARRIER_BATTLE)))
    elif args.scenario:
        content = f"scenario: {args.scenario}".encode()
    else:
        flag = "--roster" if args.roster else "--catalogue"
        raise CommandError(f"{flag} needs --setup or --scenario, to say what is played", MISTYPED)
    setup, spreadsheets = whole_setup(content, str(args.setup or args.scenario), *spreadsheet_readers(args))
    print_notes(spreadsheets, Language.EN)
    # Once imported, the bots' results would otherwise count on the pages of the people whom it names.
    return replace(setup, private=True)


def _write_archive(file: BinaryIO, setup: Setup, seeds: range) -> Counter[Side | None]:
    """Says how many matches each side won."""
    archive, wins, size = ArchiveWriter(), Counter[Side | None](), 0
    with Progress() as progress, closing(bot_matches(setup, seeds)) as matches:
        for done, match in enumerate(matches, start=1):
            size += file.write(archive.add_file(file_stem(match.id, setup.private), match.at, match.record))
            wins[match.winner] += 1
            progress.show(f"Played {done} of {len(seeds)} matches")
            if done >= min(_FAIR_SAMPLE, len(seeds)):
                _require_room(len(seeds), _ROOM_FOR_MATCHES * done // size)
    file.writelines(archive.finish((), Exported()))
    return wins


def _require_room(count: int, room: int) -> None:
    """An archive that no command could read is not worth the wait."""
    if count > room:
        most = MOST_ARCHIVE_BYTES // MEGABYTE
        raise CommandError(f"only about {room} such matches fit in an archive's {most} MiB: lower --count")


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_MEMBERS):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MOST_MEMBERS}")
    return int(text)
