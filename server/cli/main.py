"""Finds the command that was asked for, runs it, and reports an expected error in one line."""

import argparse
import errno
import importlib
import importlib.metadata
import os
import pkgutil
import sys
from collections.abc import Sequence

from server.cli import commands
from server.cli.signals import ending_as_interrupt
from server.command_error import CommandError
from server.files.faults import FileError
from server.terminal import prepare_output

INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    prepare_output()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        with ending_as_interrupt():
            args = _parser(words[0] if words else None).parse_args(words)
            exit_code: int | None = args.run(args)
        sys.stdout.flush()
    except CommandError as error:
        why = error.told(args.lang) if isinstance(error, FileError) and "lang" in args else error
        print(f"flattop: {why}", file=sys.stderr)
        return error.exit_code
    except OSError as error:
        if _is_closed_pipe(error):
            # The reader, such as `head`, has left. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        subject = f"{error.filename}: " if error.filename else ""
        print(f"flattop: {subject}{error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return exit_code or 0


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls a write to one an invalid argument.
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


def _parser(asked: str | None) -> argparse.ArgumentParser:
    # No flag may be abbreviated, or adding one would break the scripts that shorten another.
    parser = argparse.ArgumentParser(
        prog="flattop",
        allow_abbrev=False,
        description="A match server for a tabletop carrier wargame.",
        epilog="To try it: flattop serve --demo. For a command's options: flattop COMMAND --help.",
    )
    parser.add_argument(
        "--version", action="version", version=f"flattop {importlib.metadata.version('flattop')}"
    )
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    modules = {found.name.rstrip("_"): found.name for found in pkgutil.iter_modules(commands.__path__)}
    # Only the command in use is imported, so that the offline ones don't wait for the web stack.
    for name in [asked] if asked in modules else modules:
        command = importlib.import_module(f"{commands.__name__}.{modules[name]}")
        options = choices.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        options.set_defaults(run=command.run)
        command.add_arguments(options)
    return parser
