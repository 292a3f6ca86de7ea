"""Tell the story of a match from its record, or print its state."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from domain.narration import Narrator
from domain.narration.story import Chapter, chapters
from domain.projection import project
from domain.record.lines import Recorded, Unreadable
from domain.state import Match, snapshot
from server.cli.language import add_language_argument
from server.failure import UNREADABLE, Failure
from server.files.records import read_record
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
        raise Failure(f"--at {args.at}: this record's events run from 1 to {len(events)}")
    events = events[: args.at]
    try:
        match = project(events)
    except Unreadable as error:
        raise Failure(printable(f"{args.file}: {error}"), UNREADABLE) from error
    narrator = Narrator(match, args.lang, bcdice=args.bcdice)
    for line in _state(match) if args.json else _story(narrator, events, every_event=args.all):
        print(printable(line))


def _state(match: Match) -> list[str]:
    return msgspec.json.format(msgspec.json.encode(snapshot(match))).decode().split("\n")


def _story(narrator: Narrator, events: Sequence[Recorded], *, every_event: bool) -> Iterator[str]:
    yield narrator.names.title
    for chapter in chapters(narrator, events, every_event=every_event):
        yield from _chapter(narrator, chapter, width=len(str(events[-1].seq)))


def _chapter(narrator: Narrator, chapter: Chapter, width: int) -> Iterator[str]:
    yield ""
    yield narrator.terms.turn(chapter.turn)
    voided = f"{narrator.terms.say('heading.voided')} "
    for line in chapter.lines:
        yield f"  {line.seq:>{width}}  {voided if line.voided else ''}{line.text}"
