"""Ids made from names."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from typing import Final

from anyascii import anyascii

from domain.model.vocabulary import SYSTEM, Side
from server.files.spelling import narrowed

LONGEST: Final = 16
"""A tournament joins a team's id to a unit's, and the two must fit in one."""

_CARRIERS: Final = tuple(side.carrier_id for side in Side)
_NOBODY: Final = (SYSTEM, "referee")
_RESERVED: Final = {"player": _NOBODY, "referee": _NOBODY, "team": _NOBODY + _CARRIERS, "unit": _CARRIERS}
_KANJI: Final = re.compile("[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


def id_from(name: str, kind: str, longest: int = LONGEST) -> str:
    """`アリス` is `arisu`. Kanji have many readings, so such a name gets its `kind` and a digest."""
    name = narrowed(name).casefold()
    latin = "" if _KANJI.search(name) else anyascii(name).lower()
    slug = "-".join(re.findall("[a-z0-9]+", latin))[:longest].rstrip("-")
    return slug or f"{kind}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"


class Ids:
    """Gives out each id once."""

    def __init__(self, kind: str, taken: Iterable[str] = (), longest: int = LONGEST) -> None:
        self._kind, self._longest = kind, longest
        self._taken = {*taken, *_RESERVED.get(kind, ())}
        self._repeats: Counter[str] = Counter()

    def new(self, name: str) -> str:
        made = wanted = id_from(name, self._kind, self._longest)
        while made in self._taken:
            self._repeats[wanted] += 1
            made = f"{wanted}-{self._repeats[wanted] + 1}"
        self._taken.add(made)
        return made
