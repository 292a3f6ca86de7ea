"""The columns that Google Forms and Microsoft Forms add to people's answers."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Final

from server.files.spelling import folded, narrowed

_TIME: Final = re.compile("timestamp|(start|completion)time|タイムスタンプ|(開始|完了)時刻")
_ADDRESS: Final = re.compile(
    r"((your|contact)?e?mail(address)?|username|(連絡先の?)?e?メール(アドレス)?|ユーザー名)[0-9*]?(\(.*\))?"
)
_OTHER: Final = re.compile(
    "id|lastmodifiedtime|language|(total)?score|totalpoints|quizfeedback|gradepostedtime"
    "|最終変更時刻|言語|スコア|総得点|合計点数|(クイズ|テスト)のフィードバック|成績の?投稿時刻"
)
_OF_A_QUIZ: Final = re.compile(
    r"(points|feedback|点数|フィードバック) - .*|.*\[(score|feedback|スコア|フィードバック)\]", re.DOTALL
)
_MOMENT: Final = re.compile(
    r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})[ t,]+"
    r"(?:午[前後] ?)?([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?"
)
_HALF_OF_DAY: Final = re.compile("am|午前|(?P<afternoon>pm|午後)")


def is_time(header: str) -> bool:
    return bool(_TIME.fullmatch(folded(header)))


def is_address(header: str) -> bool:
    return bool(_ADDRESS.fullmatch(folded(header)))


def is_a_forms_own(header: str) -> bool:
    is_other = _OTHER.fullmatch(folded(header)) or _OF_A_QUIZ.fullmatch(narrowed(header).casefold())
    return is_time(header) or is_address(header) or bool(is_other)


def readings(stamp: str) -> dict[str, datetime]:
    """When an answer was sent, by each order of day and month in which its stamp can be read."""
    text = narrowed(stamp[:100]).casefold()
    found = _MOMENT.match(text)
    if found is None:
        return {}
    first, second, third, hour, minute, seconds = (int(part or 0) for part in found.groups())
    if half := _HALF_OF_DAY.search(text):
        hour = hour % 12 + 12 * bool(half["afternoon"])
    year = 2000 + third % 100
    orders = {"mdy": (year, first, second), "dmy": (year, second, first)}
    moments = {}
    for order, day in ({"ymd": (first, second, third)} if len(found[1]) == 4 else orders).items():
        with suppress(ValueError):
            moments[order] = datetime(*day, hour, minute, seconds)
    return moments


def is_earlier(stamp: str, other: str) -> bool:
    """Only if it is so however the two are read."""
    ours, theirs = readings(stamp), readings(other)
    orders = ours.keys() & theirs.keys()
    return bool(orders) and all(ours[order] < theirs[order] for order in orders)
