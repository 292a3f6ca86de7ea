"""Long writing is done in steps, between which it can be paused or stopped."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import Final, TypeVar

ROWS_A_STEP: Final = 500

T = TypeVar("T")


def in_steps(rows: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(rows)
    while step := list(islice(remaining, ROWS_A_STEP)):
        yield step


def gathered(rows: Iterable[T]) -> Generator[bytes, None, list[T]]:
    """Use it with `yield from`, which gives the rows as a list. No step has any bytes."""
    found: list[T] = []
    for step in in_steps(rows):
        found += step
        yield b""
    return found
