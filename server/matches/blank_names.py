"""Refusing a new name or reason that shows nothing. The shapes allow one, so that stored ones still read."""

from collections.abc import Iterator
from typing import Final

import msgspec

from server.errors import Malformed, Phrase
from server.files.spelling import is_blank

_NAMING_KEYS: Final = ("name", "title", "reason", "text", "en", "ja")


def refuse_blank_names(body: object, stored: object = None) -> None:
    """`stored` is what the body replaces. A blank that it has already may stay."""
    for path, blank in _blanks(msgspec.to_builtins(body)):
        if all(blank != old for _, old in _blanks(msgspec.to_builtins(stored))):
            raise Malformed(Phrase("blank_name", field=path.removeprefix(".")))


def _blanks(value: object, path: str = "", owner: object = None) -> Iterator[tuple[str, object]]:
    """The path of each, and what it is wherever its list has it: whose, under which key, and its text."""
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _blanks(item, f"{path}[{index}]", owner)
    elif isinstance(value, dict):
        owner = value.get("id", owner)
        for key, held in value.items():
            if not isinstance(held, str):
                yield from _blanks(held, f"{path}.{key}", owner)
            elif key in _NAMING_KEYS and is_blank(held):
                yield f"{path}.{key}", (owner, key, held)
