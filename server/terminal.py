"""Printing Japanese, and people's own text, safely."""

import io
import re
import sys
from typing import Final

# Controls, which a terminal obeys, and the marks that break or reorder a line.
_UNPRINTABLE: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line, with any such character spelt out as JSON would spell it."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    """For a reader who has no use for such characters: each run of them becomes a space."""
    return re.sub(f"{_UNPRINTABLE.pattern}+", " ", text)


def prepare_output() -> None:
    """A file or a pipe gets UTF-8 and LF anywhere. A terminal spells out what its encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
