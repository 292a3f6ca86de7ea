"""Waiting for something to happen, for no longer than it takes."""

import time
from contextlib import suppress

import psutil

from tests.support.client import PATIENCE_S


def eventually(check, despite=()):
    """The first truthy thing that `check` returns. Until the deadline it may raise `despite`."""
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(despite):
            if result := check():
                return result
        time.sleep(0.02)
    result = check()
    assert result, "it never happened"
    return result


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
