"""The difference between two states, so that a browser can follow a match without knowing its rules."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

Path: TypeAlias = tuple[str, ...]
Change: TypeAlias = tuple[Path, object]
"""The value that is now at a path of JSON keys. The empty path is the whole state."""


def changes(before: object, after: object, path: Path = ()) -> Iterator[Change]:
    """States share all that didn't change, so most of this is settled by identity."""
    if before is after:
        return
    if isinstance(before, Struct) and isinstance(after, Struct) and _have_same_keys(before, after):
        for name, key in zip(after.__struct_fields__, after.__struct_encode_fields__, strict=True):
            old, new = getattr(before, name), getattr(after, name)
            if old is not new:
                yield from changes(old, new, (*path, key))
    elif isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        for key, new in after.items():
            if before[key] is not new:
                yield from changes(before[key], new, (*path, key))
    elif before != after or isinstance(after, dict):
        yield path, after


def _have_same_keys(before: Struct, after: Struct) -> bool:
    return type(before) is type(after) and not after.__struct_config__.omit_defaults
