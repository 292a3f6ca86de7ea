"""Whether a header that is like a known one is misspelt, as `gaer` is, or a word of its own, as `Year` is."""

from collections.abc import Callable
from typing import Final, TypeAlias

from server.files.columns import PLAIN_HEADERS, Column
from server.files.gear_lookup import says_nothing
from server.files.spelling import folded, nearest

Suits: TypeAlias = Callable[[Column, str], bool]
"""Whether a cell reads as a side, a scale, a model, gear or a number. None suits a name."""

CLOSENESS: Final = 0.75
_MOST_ANSWERS_TRIED: Final = 20


def resembled(header: str, present: set[Column]) -> list[str]:
    """The nearest plain header of each column that the sheet could still take."""
    wanted = (column for column in Column if column is Column.GEAR or column not in present)
    plain = ([known for known, its in PLAIN_HEADERS.items() if its is column] for column in wanted)
    return [likely for known in plain if (likely := nearest(header, known, CLOSENESS))]


def is_misspelt(header: str, likely: str, answers: list[str], suits: Callable[[str], bool]) -> bool:
    """It has the same letters as `likely`, or most of its answers suit that column."""
    tried = [answer for answer in dict.fromkeys(answers) if not says_nothing(answer)][:_MOST_ANSWERS_TRIED]
    suited = sum(map(suits, tried))
    return set(likely) == set(folded(header)) or 2 * suited > len(tried)
