"""Tell the story of a match from its record, or print its state."""

import argparse
from pathlib import Path

import msgspec

from domain.model.state import snapshot
from domain.projection import project
from domain.record.lines import Unreadable
from domain.text.narration import Narrator
from server.cli.language import add_language_argument
from server.command_error import UNREADABLE, CommandError
from server.files.records import read_record
from server.replay.story import story
from server.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a match's record")
    parser.add_argument("--at", type=int, metavar="SEQ", help="stop after this event (default: the last)")
    parser.add_argument("--json", action="store_true", help="print the state as JSON instead")
    parser.add_argument("--all", action="store_true", help="a line for every event, bookkeeping included")
    parser.add_argument("--bcdice", action="store_true", help="print rolls as the dice bot BCDice does")
    add_language_argument(parser, of="the story")
    parser.epilog = "The record is taken on trust: `flattop verify` checks it."


def run(args: argparse.Namespace) -> None:
    events, _ = read_record(args.file).decoded()
    if args.at is not None and not 1 <= args.at <= len(events):
        raise CommandError(f"--at {args.at}: this record's events run from 1 to {len(events)}")
    events = events[: args.at]
    try:
        match = project(events)
    except Unreadable as error:
        raise CommandError(printable(f"{args.file}: {error}"), UNREADABLE) from error
    if args.json:
        lines = msgspec.json.format(msgspec.json.encode(snapshot(match))).decode().split("\n")
    else:
        narrator = Narrator(match, args.lang, bcdice=args.bcdice)
        lines = [narrator.names.title, *story(narrator, events, every_event=args.all)]
    for line in lines:
        print(printable(line))
