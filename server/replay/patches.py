"""The difference between two states, so that a browser can follow a match without knowing its rules."""

from collections.abc import Iterator
from itertools import compress, count
from operator import is_not
from typing import Final, TypeAlias

from msgspec import Struct

SHORT_LIST: Final = 2
"""A list no longer than this, such as a point, is sent whole."""
_ABSENT: Final = object()

Path: TypeAlias = tuple[str | int, ...]
Change: TypeAlias = tuple[Path, object]
"""The value that is now at a path of JSON keys and indexes. The empty path is the whole state."""


def changes(before: object, after: object, path: Path = ()) -> Iterator[Change]:
    """States share all that didn't change, so most of this is settled by identity."""
    if before is after:
        return
    if isinstance(before, Struct) and isinstance(after, Struct) and _have_same_keys(before, after):
        for name, key in zip(after.__struct_fields__, after.__struct_encode_fields__, strict=True):
            old, new = getattr(before, name), getattr(after, name)
            if old is not new:
                yield from changes(old, new, (*path, key))
    elif isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after)[: len(before)]:
        for key, new in after.items():
            if (old := before.get(key, _ABSENT)) is not new:
                yield from changes(old, new, (*path, key))
    elif isinstance(before, tuple) and isinstance(after, tuple) and SHORT_LIST < len(before) <= len(after):
        yield from _changed_items(before, after, path)
    elif before != after or isinstance(after, dict):
        yield path, after


def _changed_items(before: tuple[object, ...], after: tuple[object, ...], path: Path) -> Iterator[Change]:
    """The ledger's lists only grow, so to send one whole each time would cost the square of its length."""
    for index in compress(count(), map(is_not, before, after)):
        yield from changes(before[index], after[index], (*path, index))
    for index in range(len(before), len(after)):
        yield (*path, index), after[index]


def _have_same_keys(before: Struct, after: Struct) -> bool:
    return type(before) is type(after) and not after.__struct_config__.omit_defaults
