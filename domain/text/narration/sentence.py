"""A sentence with gaps in it, as the phrasebooks write them.

    {unit}          the value of that name
    {steps:step}    the same in a form: `signed`, `length`, `duration`, or a noun to count it with
    [ at {at}]      a passage that is left out unless each of its gaps has something to say
    [{boost?} ...]  a gap that says nothing, and keeps its passage only if the value is true

Only the phrasebook is ever parsed. A value is put in whole, so people's braces and brackets stay text.
"""

import re
from collections.abc import Callable, Mapping
from typing import Final, TypeAlias

from msgspec import Struct

Values: TypeAlias = Mapping[str, object]

_PASSAGE: Final = re.compile(r"\[(.*?)\]")
_GAP: Final = re.compile(r"\{(.*?)\}")


class Gap(Struct, frozen=True):
    name: str
    form: str
    silent: bool


Wording: TypeAlias = Callable[[Gap, Values], str]


class Passage(Struct, frozen=True):
    pieces: tuple[str | Gap, ...]
    optional: bool

    def fill(self, values: Values, word: Wording) -> str:
        words = []
        for piece in self.pieces:
            if isinstance(piece, str):
                words.append(piece)
            elif piece.silent:
                if not values.get(piece.name):
                    return ""
            elif values.get(piece.name) is not None and (worded := word(piece, values)):
                words.append(worded)
            elif self.optional:
                return ""
            elif values.get(piece.name) != "":
                # A gap that shows is better than a log that can't be read at all.
                words.append(f"{{{piece.name}}}")
        return "".join(words)


class Sentence(Struct, frozen=True):
    passages: tuple[Passage, ...]

    @classmethod
    def parse(cls, text: str) -> "Sentence":
        # Splitting on a pattern with one group puts the matches at the odd places.
        parts = enumerate(_PASSAGE.split(text))
        return cls(tuple(Passage(_pieces(part), optional=bool(place % 2)) for place, part in parts if part))

    def fill(self, values: Values, word: Wording) -> str:
        if len(self.passages) == 1:
            return self.passages[0].fill(values, word)
        return "".join([passage.fill(values, word) for passage in self.passages])

    def gaps(self, *, optional: bool) -> set[str]:
        passages = [passage for passage in self.passages if passage.optional is optional]
        return {piece.name for passage in passages for piece in passage.pieces if isinstance(piece, Gap)}


def _pieces(text: str) -> tuple[str | Gap, ...]:
    return tuple(_gap(part) if place % 2 else part for place, part in enumerate(_GAP.split(text)) if part)


def _gap(text: str) -> Gap:
    name, _, form = text.removesuffix("?").partition(":")
    return Gap(name, form, silent=text.endswith("?"))
