"""Words and numbers as people type them: any case, any width, and sometimes misspelt."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Final

from domain.model.vocabulary import Name, Translated
from server.files.causes import FileCause

_INVISIBLE: Final = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_UNSEEN_CATEGORIES: Final = ("Cc", "Cf", "Zl", "Zp", "Zs")
_UNSEEN_OTHERS: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)
"""The rest of Unicode's default-ignorable characters, such as fillers, and the empty braille cell."""
_MINUS_SIGNS: Final = str.maketrans("−‐–ー", "----")
_WHOLE_NUMBER: Final = re.compile(r"([+-]?[0-9]{1,18})(?:\.0{1,2})?")
_TRUTHS: Final = {
    **dict.fromkeys(("true", "yes", "on", "はい"), True),
    **dict.fromkeys(("false", "no", "off", "いいえ"), False),
}
_MOST_CHOICES_SHOWN: Final = 12
_FORMER_NAMES: Final = {
    "flight pack": "飛行ユニット",
    "machine body": "機械の体",
    "snacks": "お菓子",
    "drink": "ドリンク",
    "mine": "機雷",
}
"""What an earlier release's catalogue called its gear in Japanese, by the English name."""


def trimmed(text: str) -> str:
    return text.translate(_INVISIBLE).strip()


def is_blank(text: str) -> bool:
    """Whether it shows nothing."""
    return all(unicodedata.category(char) in _UNSEEN_CATEGORIES for char in _UNSEEN_OTHERS.sub("", text))


def narrowed(text: str) -> str:
    """With full-width letters, digits and punctuation as plain ones."""
    return text.strip() if text.isascii() else trimmed(unicodedata.normalize("NFKC", text))


def folded(text: str) -> str:
    """The same for `Turn Limit`, `turn-limit`, `turnLimit` and `turn_limit`."""
    return re.sub(r"[\s_・-]+", "", narrowed(text).casefold())


def whole_number(text: str) -> int | None:
    """`1.000` is not one: it may be a thousand."""
    found = _WHOLE_NUMBER.fullmatch(narrowed(text).translate(_MINUS_SIGNS))
    return int(found[1]) if found else None


def truth(text: str) -> bool | None:
    return _TRUTHS.get(folded(text))


def nearest(typed: str, known: Iterable[str], closeness: float = 0.7) -> str | None:
    by_fold = {folded(word): word for word in known}
    close = get_close_matches(folded(typed[:100]), by_fold, 1, closeness)
    return by_fold[close[0]] if close else None


def likely_fix(typed: str, known: Collection[str]) -> Translated | None:
    """The near miss, or failing that the choices, if they are few."""
    if likely := nearest(typed, known):
        return FileCause.LIKELY.worded(likely=likely)
    return (
        FileCause.CHOICES.worded(choices=", ".join(known)) if 0 < len(known) <= _MOST_CHOICES_SHOWN else None
    )


def spellings(name: Name | None) -> list[str]:
    """A name in each language that it has."""
    return [name.en, name.ja] if isinstance(name, Translated) else [name] if name else []


def former_name(name: Name | None) -> str | None:
    """One that people's files may hold, and so is read, but is never offered."""
    return _FORMER_NAMES.get(name.en) if isinstance(name, Translated) else None
