"""One typed value, as the number, truth, choice or text that its field wants."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, Final, cast

from msgspec import inspect

from domain.model.vocabulary import STOCK_PARTS, Face, Id, PartId, Side, Translated
from server.files.causes import FileCause, joined
from server.files.spelling import folded, is_blank, likely_fix, narrowed, truth, whole_number

ID: Final = cast(inspect.StrType, inspect.type_info(Id))
_PART: Final = inspect.type_info(PartId)
_FACE: Final = inspect.type_info(Face)
_HALF_A_CHARACTER: Final = re.compile("[\ud800-\udfff]")
_OTHER_WORDS: Final[dict[type[Enum], dict[str, str]]] = {
    Side: {
        "赤": Side.RED,
        "赤軍": Side.RED,
        "レッド": Side.RED,
        "青": Side.BLUE,
        "青軍": Side.BLUE,
        "ブルー": Side.BLUE,
    }
}


class ScalarError(Exception):
    """The text is not a value of the type that was wanted."""

    def __init__(self, cause: FileCause, hint: Translated | None = None, /, **details: object) -> None:
        self.message = joined(cause.worded(**details), hint)


type_of: Final = cache(inspect.type_info)


def typed_as(shape: Any, text: str, key: str) -> Any:
    if not text.strip():
        raise ScalarError(FileCause.NO_VALUE, key=key)
    return scalar_value(text, type_of(shape), key)


def scalar_value(text: str, wanted: inspect.Type, key: str) -> object:
    match wanted:
        case inspect.IntType():
            return _number(text, wanted, key)
        case inspect.BoolType():
            if (stated := truth(text)) is None:
                raise ScalarError(FileCause.WANTS_TRUTH, key=key, value=text)
            return stated
        case inspect.EnumType(cls=choices):
            return choice(text, tuple(member.value for member in choices), key, _OTHER_WORDS.get(choices))
        case inspect.LiteralType(values=values):
            return choice(text, tuple(map(str, values)), key)
        case inspect.StrType() if wanted == _PART:
            return _text(_part_id(text), wanted, key)
        case inspect.StrType():
            return _text(text, wanted, key)
        case inspect.StructType() | inspect.DictType():
            raise ScalarError(FileCause.WANTS_KEYS, key=key)
        case _:
            raise ScalarError(FileCause.WANTS_LIST, key=key)


def choice(text: str, choices: tuple[str, ...], key: str, others: Mapping[str, str] | None = None) -> str:
    chosen = by_fold(choices).get(folded(text)) or (others or {}).get(folded(text))
    if chosen is None:
        raise ScalarError(FileCause.NOT_A_CHOICE, likely_fix(text, choices), key=key, value=text)
    return chosen


@cache
def by_fold(words: tuple[str, ...]) -> dict[str, str]:
    return {folded(word): word for word in words}


def _number(text: str, wanted: inspect.IntType, key: str) -> int:
    number = whole_number(text)
    if number is None:
        raise ScalarError(FileCause.WANTS_NUMBER, key=key, value=text)
    if (wanted.ge is not None and number < wanted.ge) or (wanted.le is not None and number > wanted.le):
        if wanted == _FACE and key == "dice":
            run_together = re.fullmatch("[1-6]{2,}", str(number))
            hint = FileCause.LIKELY.worded(likely=", ".join(str(number))) if run_together else None
            raise ScalarError(FileCause.NOT_A_FACE, hint, value=number)
        raise ScalarError(FileCause.OUT_OF_RANGE, key=key, value=number, least=wanted.ge, most=wanted.le)
    if wanted.multiple_of and number % wanted.multiple_of:
        raise ScalarError(FileCause.NOT_A_MULTIPLE, key=key, value=number, step=wanted.multiple_of)
    return number


def _part_id(text: str) -> str:
    """`Left Arm` is `left_arm`."""
    return by_fold(STOCK_PARTS).get(folded(text)) or re.sub(r"[\s-]+", "_", narrowed(text).lower())


def is_prose(wanted: inspect.Type) -> bool:
    """Only what people write freely has a length of its own. Other texts are ids and hex."""
    return isinstance(wanted, inspect.StrType) and wanted.max_length is not None


def _text(text: str, wanted: inspect.StrType, key: str) -> str:
    prose = is_prose(wanted)
    text = text.strip() if prose else narrowed(text)
    if prose and is_blank(text):
        raise ScalarError(FileCause.BLANK, key=key)
    if wanted.max_length is not None and len(text) > wanted.max_length:
        raise ScalarError(FileCause.TOO_LONG, key=key, most=wanted.max_length)
    if _HALF_A_CHARACTER.search(text) or not re.search(wanted.pattern or "", text):
        cause = (
            FileCause.CONTROL_CHARACTER
            if prose
            else FileCause.WANTS_ID
            if wanted in (ID, _PART)
            else FileCause.NOT_A_CHOICE
        )
        raise ScalarError(cause, key=key, value=text)
    return text
