"""When two spellings are the same words, or the same person's name."""

import re
import unicodedata
from functools import cache
from typing import Final

from domain.model.setup.units import Player
from domain.model.vocabulary import Side
from domain.text.narration import Language, terms

# Folding can make a name eighteen times longer, and an index takes no key of that length.
LONGEST_KEY: Final = 240
_SPACE_IN_JAPANESE: Final = re.compile(r"(?<=[\u3000-\U0003ffff]) (?=[\u3000-\U0003ffff])")
_LAST_NUMBER: Final = re.compile(r" ?[0-9]+$")


def search_words(text: str) -> list[str]:
    """Letter case, and the width of Japanese letters and digits, make no difference to a search."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\0", " ").split()


def whole_name(name: str) -> str:
    """山田 太郎 is 山田太郎, but Ann A isn't Anna."""
    return _SPACE_IN_JAPANESE.sub("", " ".join(search_words(name)))


def name_key(name: str) -> str:
    """What all spellings of a name share. It is empty for a stock name, such as Red player 2."""
    key = whole_name(name)
    return "" if _LAST_NUMBER.sub("", key) in _stock_names() else key[:LONGEST_KEY]


def shown_name(player: Player) -> str:
    """As the pages show it. Only a stock name differs between languages."""
    return terms(Language.EN).name_of(player)


@cache
def _stock_names() -> frozenset[str]:
    players = [Player(id=side, side=side) for side in Side]
    return frozenset(whole_name(terms(each).name_of(player)) for each in Language for player in players)
