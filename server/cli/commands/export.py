"""Take histories out of a server, or convert a record or an archive with no server."""

import argparse
import asyncio
import sys
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO
from uuid import UUID

from server.cli.database import used_folder
from server.cli.language import add_language_argument
from server.cli.local import with_services
from server.cli.progress import Progress
from server.cli.remote import RemoteError, add_server_arguments, asking, not_flattop
from server.command_error import MISTYPED, CommandError
from server.errors import NotFound
from server.exports.archives import RECORD_SUFFIX
from server.exports.export import Export, Format
from server.exports.histories import PRIVATE_MARK, Selection, is_marked_private
from server.exports.selecting import Selector
from server.exports.tables import Table
from server.files.disk import MEGABYTE, whole_file
from server.imports.archive import read_archive
from server.imports.converting import selection_from
from server.imports.inspection import inspect
from server.matches.callers import ORGANISER
from server.services import Services
from server.settings import known_secrets

NO_SUCH_ID = "there is no match or tournament {}"
PRIVATE_BY_NAME = (
    f"This match is private. To keep it so, put {PRIVATE_MARK} in the file's name, "
    "or import it with --private."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        type=_id_or_file,
        metavar="ID|FILE",
        help="a match or a tournament, or a record or an archive (default: everything on the server)",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--format", type=Format, choices=list(Format), help="default: as --out is named, else jsonl"
    )
    parser.add_argument(
        "--table", type=Table, choices=list(Table), help="the one that a CSV holds (default: events)"
    )
    parser.add_argument(
        "--player", metavar="NAME", help="of a tournament or the server, only this player's matches"
    )
    add_language_argument(parser, of="names and narration")
    add_server_arguments(parser)
    parser.epilog = "zip is an archive, with any pictures. For many matches, so is jsonl, and html is zipped."


def run(args: argparse.Namespace) -> None:
    args.format = args.format or _format_named_by(args.out) or (Format.CSV if args.table else Format.JSONL)
    if args.table and args.format is not Format.CSV:
        raise CommandError(f"--table is for csv, and this export is {args.format}", MISTYPED)
    args.table = args.table or Table.EVENTS
    if isinstance(args.source, Path):
        _convert(args)
    elif args.server:
        _download(args)
    else:
        _export(args)


def _convert(args: argparse.Namespace) -> None:
    if args.player or args.data or args.server:
        raise CommandError(
            "--player, --data and --server choose from a server: a file is converted whole", MISTYPED
        )
    with Progress() as progress:
        inspection = inspect(read_archive(args.source), tally=progress.checked)
    inspection.require_consistent()
    asyncio.run(_write(selection_from(inspection), args))


def _export(args: argparse.Namespace) -> None:
    folder = used_folder(args.data)
    # A new key would sign what no player has a receipt from, so none is made.
    key = known_secrets(folder).signing_key
    if key is None:
        print(f"flattop: {folder} has no signing key, so nothing will be signed here", file=sys.stderr)

    async def export(services: Services) -> None:
        selector = services.selector if key else replace(services.selector, signer=None)
        await _write(await _select(selector, args.source, args.player), args)

    with_services(folder, export, key)


async def _select(selector: Selector, wanted: str | None, player: str | None) -> Selection:
    if wanted is None:
        return await selector.server(ORGANISER, player)
    if player is not None:
        return await selector.tournament(wanted, ORGANISER, player)
    with suppress(NotFound):
        return await selector.tournament(wanted, ORGANISER)
    with suppress(NotFound):
        return await selector.match(await selector.match_reader.view(wanted, ORGANISER))
    raise CommandError(NO_SUCH_ID.format(wanted))


async def _write(selection: Selection, args: argparse.Namespace) -> None:
    export = Export(selection, args.format, args.table, args.lang)
    with _output(args, export.file_name) as file, Progress() as progress:
        async with aclosing(export.chunks()) as chunks:
            async for chunk in chunks:
                file.write(chunk)
                progress.show(f"{export.done} of {selection.count} matches")
    if args.out:
        print(f"Wrote {export.done} match{'es' * (export.done != 1)} to {args.out}", file=sys.stderr)


def _download(args: argparse.Namespace) -> None:
    params = {"table": args.table, "player": args.player, "lang": args.lang}
    for scope in [f"/tournaments/{args.source}", f"/matches/{args.source}"] if args.source else [""]:
        # Many matches' `jsonl` is the same archive, and a server that has no `zip` knows it.
        is_many = args.format is Format.ZIP and not scope.startswith("/matches")
        params["format"] = Format.JSONL if is_many else args.format
        try:
            with asking(args.server, "GET", f"{scope}/export", params) as answer:
                name = answer.headers.get("content-disposition", "").partition("filename=")[2].strip('"')
                if not name:
                    raise not_flattop(args.server)
                with _output(args, name) as file, Progress() as progress:
                    for chunk in answer.iter_bytes():
                        file.write(chunk)
                        progress.show(f"{answer.num_bytes_downloaded / MEGABYTE:.1f} MB")
            if args.out:
                print(f"Wrote {args.out}", file=sys.stderr)
            return
        except RemoteError as declined:
            if declined.status != HTTPStatus.NOT_FOUND or args.player or not args.source:
                raise
    raise CommandError(f"{NO_SUCH_ID.format(args.source)} at {args.server}, or it is private")


@contextmanager
def _output(args: argparse.Namespace, usual_name: str) -> Iterator[BinaryIO]:
    out, due = args.out, Path(usual_name).suffix
    if out is None:
        if due in (".zip", ".xlsx") and sys.stdout.isatty():
            raise CommandError(f"this export is not text: name a file with --out NAME{due}", MISTYPED)
        yield sys.stdout.buffer
    elif out.suffix.lower() != due and out.suffix.lower()[1:] in list(Format):
        raise CommandError(f"this export is a {due} file: use --out {out.with_suffix(due)}", MISTYPED)
    else:
        with whole_file(out, inputs=[args.source] if isinstance(args.source, Path) else []) as file:
            yield file
    if due == RECORD_SUFFIX and is_marked_private(usual_name) and not (out and is_marked_private(out.name)):
        print(PRIVATE_BY_NAME, file=sys.stderr)


def _format_named_by(out: Path | None) -> Format | None:
    extension = out.suffix.lower()[1:] if out else ""
    if not extension:
        return None
    if extension not in list(Format):
        formats = ", ".join(Format)
        raise CommandError(
            f"{out} is not named for a format: end it in {formats}, or give --format", MISTYPED
        )
    return Format(extension)


def _id_or_file(text: str) -> str | Path:
    try:
        return str(UUID(text))
    except ValueError:
        return Path(text)
