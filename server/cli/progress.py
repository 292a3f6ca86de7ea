"""Shows how far a long job has got, on standard error."""

import sys
import time
from typing import Final, Self

_REDRAW_S: Final = 0.1
_LOG_EVERY_S: Final = 2.0


class Progress:
    """One line that is redrawn on a terminal, and a line now and then anywhere else."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._pause = _REDRAW_S if self._terminal else _LOG_EVERY_S
        self._due = time.monotonic() + self._pause
        self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            print(f"\r{'':{self._drawn}}\r", end="", file=sys.stderr, flush=True)

    def checked(self, done: int, count: int) -> None:
        self.show(f"Checked {done} of {count} records")

    def stored(self, done: int, count: int) -> None:
        self.show(f"Stored {done} of {count} matches")

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._pause
        if self._terminal:
            self._drawn = max(self._drawn, len(text))
            print(f"\r{text:{self._drawn}}", end="", file=sys.stderr, flush=True)
        else:
            print(text, file=sys.stderr, flush=True)
