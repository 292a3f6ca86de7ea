"""A roster's columns, and the headers that people give them."""

import re
from enum import StrEnum, auto
from typing import Final

from domain.model.vocabulary import Translated
from domain.text.narration import translated
from server.files.causes import FileCause
from server.files.faults import FileFaults
from server.files.spelling import folded, nearest, spellings


class Column(StrEnum):
    TEAM = auto()
    PLAYER = auto()
    SIDE = auto()
    NAME = auto()
    SCALE = auto()
    MODEL = auto()
    GEAR = auto()

    @property
    def header(self) -> Translated:
        return translated(f"column.{self}")


_OTHER_HEADERS: Final = {
    Column.TEAM: ("team name", "チーム名"),
    Column.PLAYER: (
        "player name",
        "owner",
        "プレイヤー名",
        "プレーヤー",
        "プレーヤー名",
        "参加者",
        "オーナー",
        "選手",
        "選手名",
    ),
    Column.SIDE: ("サイド", "軍"),
    Column.NAME: ("unit", "unit name", "ユニット", "ユニット名", "機体名", "ドール名", "名称"),
    Column.SCALE: ("size", "スケール"),
    Column.MODEL: ("モデル", "機体"),
    Column.GEAR: (
        "equipment",
        "weapon",
        "weapons",
        "ability",
        "abilities",
        "武器",
        "武装",
        "能力",
        "特殊能力",
    ),
}
_COLUMNS: Final = {
    folded(header): column
    for column in Column
    for header in (*spellings(column.header), *_OTHER_HEADERS[column])
}
REQUIRED: Final = (Column.PLAYER, Column.NAME)
_ASIDE: Final = re.compile(r"(\(.{0,40}\)|[*:※.]|[0-9]){1,4}$")
"""As in `Scale (cm)`, `Name*` and `Gear 2`."""


def column_of(header: str | None) -> Column | None:
    return _COLUMNS.get(_ASIDE.sub("", folded(header[:100]))) if header else None


def columns_under(headers: list[str], line: int, faults: FileFaults) -> dict[int, Column]:
    """Those that are read, by their place in the row."""
    columns: dict[int, Column] = {}
    misspelt = set()
    for index, header in enumerate(headers):
        column = column_of(header)
        if column in columns.values() and column is not Column.GEAR:
            faults.add(line, FileCause.DUPLICATE_COLUMN, column=header)
        elif column is not None:
            columns[index] = column
    for header in headers:
        likely = nearest(header, _COLUMNS, 0.75) if header and column_of(header) is None else None
        if likely and (_COLUMNS[likely] is Column.GEAR or _COLUMNS[likely] not in columns.values()):
            faults.add(line, FileCause.UNKNOWN_COLUMN, FileCause.LIKELY.worded(likely=likely), header=header)
            misspelt.add(_COLUMNS[likely])
    for column in REQUIRED:
        if column not in {*columns.values(), *misspelt}:
            faults.add(line, FileCause.MISSING_COLUMN, column=column.header)
    return columns
