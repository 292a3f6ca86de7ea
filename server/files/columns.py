"""A roster's columns, and their plain headers."""

import re
from enum import StrEnum, auto
from typing import Final

from domain.model.vocabulary import Translated
from domain.text.narration import translated
from server.files.spelling import folded, spellings


class Column(StrEnum):
    TEAM = auto()
    PLAYER = auto()
    SIDE = auto()
    NAME = auto()
    SCALE = auto()
    MODEL = auto()
    GEAR = auto()
    HP = auto()
    MOVE = auto()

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
    Column.HP: ("hit points", "ヒットポイント", "耐久力"),
    Column.MOVE: ("movement", "移動"),
}
PLAIN_HEADERS: Final = {
    folded(header): column
    for column in Column
    for header in (*spellings(column.header), *_OTHER_HEADERS[column])
}
OF_A_UNIT: Final = (Column.SCALE, Column.MODEL, Column.GEAR, Column.HP, Column.MOVE)
"""What a sheet may say of a unit, besides its name."""
_ASIDE: Final = re.compile(r"(\(.{0,40}\)|[*:※.]|[0-9]){1,4}$")
"""As in `Scale (cm)`, `Name*` and `Gear 2`."""


def column_of(header: str | None) -> Column | None:
    return PLAIN_HEADERS.get(_ASIDE.sub("", folded(header[:100]))) if header else None
