"""Keeps Ctrl-C, which a terminal sends to every process of a command, for the first process to act on."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def children_ignoring_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile ignores it at once, and so prints no traceback while it is loading."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
