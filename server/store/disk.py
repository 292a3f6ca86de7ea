"""Knows when the database's disk is full, even once Postgres has stopped and can no longer say so."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

import asyncpg

# 256 KB of rows overflow the least working memory into a temporary file. Unlike a write, that needs no
# privilege and leaves nothing in the write-ahead log. The two statements are one transaction.
PROBE: Final = """
    SELECT set_config('work_mem', '64kB', true);
    SELECT count(*) FROM unnest(array_fill(repeat('x', 1000), ARRAY[256]))
"""
PROBE_EVERY_S: Final = 1
# A host's quota, or a disk that holds only tables, stops writes and not the probe.
REMEMBERED_S: Final = 5
# Postgres stops, and can't start again, without room for another file of its write-ahead log.
WAL_FILE_BYTES: Final = 16 * 2**20


class Disk:
    """It `is_full` from when Postgres says so until it has answered for a while with no more complaint."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._next_probe = 0.0
        self._complained_at = 0.0
        self.is_full = False

    def explains(self, error: Exception) -> bool:
        """Whether a full disk is why a statement failed, or why Postgres hung up."""
        if any(isinstance(each, asyncpg.DiskFullError) for each in (error, error.__cause__)):
            self.is_full = True
            self._complained_at = time.monotonic()
            return True
        with suppress(OSError):
            if self._folder:
                return shutil.disk_usage(self._folder).free < WAL_FILE_BYTES
        return self.is_full

    def probe_is_due(self) -> bool:
        now = time.monotonic()
        if is_due := now >= self._next_probe:
            self._next_probe = now + PROBE_EVERY_S
        return is_due

    def answered(self) -> None:
        if self.is_full and time.monotonic() >= self._complained_at + REMEMBERED_S:
            self.is_full = False
