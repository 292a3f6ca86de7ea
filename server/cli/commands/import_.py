"""Verify a record or an archive, and store it in a server, whole or not at all."""

import argparse
import sys
from pathlib import Path

import msgspec

from server.cli.database import holds_data
from server.cli.local import with_services
from server.cli.progress import Progress
from server.cli.remote import add_server_arguments, asking, not_flattop
from server.exports.histories import PRIVATE_MARK
from server.files.disk import read_bounded
from server.imports.archive import MOST_ARCHIVE_BYTES, read_archive
from server.imports.importer import Change, Imported, ImportedRecord
from server.imports.inspection import inspect
from server.settings import data_folder
from server.terminal import printable

CHANGES = {Change.CREATED: "Imported", Change.EXTENDED: "Extended", Change.UNCHANGED: "Already had"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record (.jsonl) or an archive (.zip)")
    parser.add_argument("--origin", metavar="TEXT", help="shown as where it came from (default: its name)")
    parser.add_argument("--private", action="store_true", help="keep all that is new from spectators")
    add_server_arguments(parser)
    parser.epilog = (
        "What is imported is read-only until the organiser adopts it. "
        f"A match that was made private later needs --private, or {PRIVATE_MARK} in its file's name."
    )


def run(args: argparse.Namespace) -> None:
    with Progress() as progress:
        imported = _upload(args) if args.server else _store(args, progress)
    for kind, taken in (("match", imported.matches), ("tournament", imported.tournaments)):
        for each in taken:
            print(printable(_told(kind, each)))


def _store(args: argparse.Namespace, progress: Progress) -> Imported:
    # First, so that a bad file doesn't start a database, or make one.
    inspection = inspect(read_archive(args.file), tally=progress.checked)
    inspection.require_verified()
    folder = data_folder(args.data)
    if not holds_data(folder):
        print(f"flattop: {folder} held no server's data, so a new database is made there", file=sys.stderr)
    return with_services(
        folder,
        lambda services: services.importer.store(
            inspection, origin=args.origin, private=args.private, tally=progress.stored
        ),
    )


def _upload(args: argparse.Namespace) -> Imported:
    content = read_bounded(args.file, MOST_ARCHIVE_BYTES)
    params = {"name": args.file.name, "origin": args.origin, "private": "true" if args.private else None}
    with asking(args.server, "POST", "/imports", params, content) as answer:
        try:
            return msgspec.json.decode(answer.read(), type=Imported)
        except msgspec.DecodeError:
            raise not_flattop(args.server) from None


def _told(kind: str, taken: ImportedRecord) -> str:
    title = f" ({taken.title})" if taken.title else ""
    privacy = "private" if taken.private else "public"
    return f"{CHANGES[taken.change]} {kind} {taken.id}{title}: {taken.seq} events, {privacy}"
