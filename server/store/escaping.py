"""Keeps text whole in a database that isn't UTF-8, by writing every character beyond ASCII as a code.

Records are stored as bytes, so this is for names in lists and the like. A code is a control character and
six capitals, which no search for other text can find, as searches are in lower case.
"""

import re
from collections.abc import Sequence
from typing import Final, cast

import asyncpg
from asyncpg.pool import PoolConnectionProxy

_TO_LETTERS: Final = str.maketrans("0123456789", "GHIJKLMNOP")
_TO_DIGITS: Final = str.maketrans("GHIJKLMNOP", "0123456789")
_FOREIGN: Final = re.compile("[^\x00-\x19\x1b-\x7f]")
_CODE: Final = re.compile("\x1a((?:G[A-P]|HG)[A-P]{4})")


class Escaping:
    """A connection whose arguments are escaped, and whose rows, which are plain tuples, are not."""

    def __init__(self, connection: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self._connection = connection

    async def fetch(self, query: str, /, *args: object) -> list[asyncpg.Record]:
        return _unescaped_rows(await self._connection.fetch(query, *map(_escaped, args)))

    async def fetchmany(self, query: str, arguments: Sequence[Sequence[object]]) -> list[asyncpg.Record]:
        escaped = [list(map(_escaped, each)) for each in arguments]
        return _unescaped_rows(await self._connection.fetchmany(query, escaped))


def needs_escaping(
    connection: "asyncpg.Connection[asyncpg.Record] | PoolConnectionProxy[asyncpg.Record]",
) -> bool:
    return bool(connection.get_settings().server_encoding != "UTF8")


def unescape(text: str) -> str:
    return _CODE.sub(lambda code: chr(int(code[1].translate(_TO_DIGITS), 16)), text)


def _escaped(value: object) -> object:
    if isinstance(value, str):
        return _FOREIGN.sub(lambda found: f"\x1a{ord(found[0]):06X}".translate(_TO_LETTERS), value)
    return list(map(_escaped, value)) if isinstance(value, list | tuple | set | frozenset) else value


def _unescaped(value: object) -> object:
    if isinstance(value, str):
        return unescape(value)
    return list(map(_unescaped, value)) if isinstance(value, list) else value


def _unescaped_rows(rows: list[asyncpg.Record]) -> list[asyncpg.Record]:
    return cast(list[asyncpg.Record], [tuple(map(_unescaped, row)) for row in rows])
