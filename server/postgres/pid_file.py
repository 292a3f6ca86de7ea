"""Reads what a running Postgres says of itself in its data folder."""

from enum import IntEnum
from pathlib import Path

PID_FILE = "postmaster.pid"


class Line(IntEnum):
    PID = 0
    PORT = 3
    SOCKET = 4
    STATUS = 7


def stated(data: Path, line: Line) -> str:
    """Empty if Postgres isn't running, or hasn't got that far."""
    try:
        return (data / PID_FILE).read_text("utf-8", "replace").splitlines()[line].strip()
    except (FileNotFoundError, IndexError):
        return ""
