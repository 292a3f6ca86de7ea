"""A catalogue's columns, and the headers that each goes by. A column's key is the path of its field."""

import re
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from typing import Final, NamedTuple

from domain.model.setup.bodies import Body
from domain.model.vocabulary import STOCK_PARTS, Translated
from domain.text.narration import translated
from server.files.spelling import folded, narrowed, spellings


class Kind(StrEnum):
    """Its value is its list in a catalogue."""

    WEAPON = "weapons"
    ABILITY = "abilities"
    MODEL = "models"

    @property
    def word(self) -> Translated:
        return translated(f"template.{self.name.lower()}")

    @property
    def plural(self) -> Translated:
        return translated(f"catalogue_sheet.{self}")


class Measure(StrEnum):
    MM = auto()
    CM = auto()
    M = auto()
    STEPS = auto()
    OTHER = auto()


class Heading(NamedTuple):
    """`measure` is the one that the header states, as `Range (cm)` does."""

    key: str
    measure: Measure | None = None


NAMES: Final = ("name", "name.en", "name.ja")
NAMING: Final = ("id", *NAMES)
BANDS: Final = {"range": ("short", "medium", "long"), "range_mm": ("effective", "maximum")}
PART_NUMBERS: Final = ("armor", "protection", "core")
STRIKE_FLAGS: Final = (
    *("melee", "melee_capable", "anti_air", "air_usable", "underwater", "indirect"),
    *("piercing", "spray", "placed", "lays_mines", "harmless"),
)
FLAGS: Final = {
    Kind.WEAPON: (*STRIKE_FLAGS, "counter", "misfires"),
    Kind.ABILITY: (*STRIKE_FLAGS, "gear", "manual"),
    Kind.MODEL: (),
}
STRIKE: Final = (
    *("rating", "bonus", "range_mm.effective", "range_mm.maximum"),
    *("power", "accuracy", "range.short", "range.medium", "range.long", "mount", "arc", "area", "effects"),
)
USUAL: Final = {
    Kind.WEAPON: ("cost", *STRIKE, "traits", "ammo", "energy", "part", "weight"),
    Kind.ABILITY: (
        "cost",
        "traits",
        "move",
        "reduction",
        "suit_hp",
        "sp",
        "uses",
        "aid",
        "aid_reach",
        *STRIKE,
    ),
    Kind.MODEL: (
        *("scale", "move", "hp", "sp", "reduction", "weapons", "abilities", "attacks"),
        *("stats.shooting", "stats.melee", "stats.evasion", "pilot.gunnery", "pilot.piloting"),
        *("pilot.evasion", "body", "carried_on"),
    ),
}
"""Those of the template, besides an entry's names and a model's parts."""
AMBIGUOUS: Final = {
    **dict.fromkeys(("damage", "dmg", "ダメージ", "攻撃力"), ("power", "bonus")),
    **dict.fromkeys(("hit", "tohit", "命中", "命中値"), ("accuracy", "rating")),
}
"""Headers that mean one thing in opposed combat, and another in rating combat."""

_OTHER_WORDINGS: Final = {
    "kind": "種別 区分",
    "name": "entry 名称 項目",
    "name.en": "english englishname name(en) 英語名 英名",
    "name.ja": "japanese japanesename name(ja) 日本語名 和名",
    "cost": "mp points buildpoints ポイント 作成ポイント",
    "range.short": "short 短距離",
    "range.medium": "medium",
    "range.long": "long 長距離",
    "range_mm.effective": "effective",
    "range_mm.maximum": "maximum max maxrange",
    "bonus": "damagebonus ダメージ修正 ボーナス",
    "rating": "attackrating 判定 判定値",
    "accuracy": "命中修正",
    "ammo": "ammunition 弾薬 装弾数 残弾",
    "effects": "effect 追加効果",
    "traits": "trait flags properties 特徴 特殊",
    "move": "movement 移動",
    "scale": "size スケール",
    "weapons": "weapon gear equipment 装備 武装",
    "abilities": "ability 特殊能力",
    "melee": "近接 白兵",
    "counter": "反撃可",
    "armor": "装甲",
    "pilot.evasion": "evasion(pilot) 回避(パイロット)",
}
_KIND_WORDS: Final = {
    Kind.WEAPON: "武装 兵装",
    Kind.ABILITY: "特殊能力 アビリティ",
    Kind.MODEL: "モデル 機体",
}
_AROUND_A_KIND: Final = re.compile(r"^listof|(list|table|catalogue|name|一覧|リスト|表|データ|名)$")
_MEASURES: Final = {
    Measure.MM: "mm|millimet(?:re|er)s?|ミリ",
    Measure.CM: "cm|centimet(?:re|er)s?|センチ",
    Measure.M: "m|met(?:re|er)s?|メートル",
    Measure.STEPS: "steps?|hex(?:es)?|歩|ステップ|ヘクス|マス",
    Measure.OTHER: 'in|inch(?:es)?|"|ft|feet|インチ',
}
MEASURE: Final = "|".join(_MEASURES.values())
_ASIDE: Final = re.compile(r"[(\[]([^()\[\]]*)[)\]]$|(?:in)?(mm|cm)$")


def label(key: str) -> Translated:
    return translated(f"catalogue_column.{key.replace('.', '_')}")


def measure_of(word: str) -> Measure | None:
    return next((one for one, words in _MEASURES.items() if re.fullmatch(words, word.casefold())), None)


def kind_of(text: str) -> Kind | None:
    """As a sheet's title, a cell under `kind` or a header such as `Weapon name` says it."""
    return _kinds().get(_AROUND_A_KIND.sub("", folded(text[:100]).rstrip("*:")))


@cache
def _kinds() -> dict[str, Kind]:
    return {
        folded(word): kind
        for kind in Kind
        for word in (*spellings(kind.word), *spellings(kind.plural), *_KIND_WORDS[kind].split())
    }


def words_for(key: str) -> list[str]:
    """Its label in each language comes last."""
    return [key.replace(".", " "), *_OTHER_WORDINGS.get(key, "").split(), *spellings(label(key))]


def part_names(bodies: Iterable[Body]) -> dict[str, list[str]]:
    """What each part is called, by its id."""
    names = {part: spellings(translated(f"part.{part}")) for part in STOCK_PARTS}
    for part in (part for body in bodies for part in body.parts):
        names.setdefault(part.id, []).extend(spellings(part.name))
    return names


class Headers:
    """`parts` are as `part_names` gives them."""

    def __init__(self, parts: dict[str, list[str]]) -> None:
        self.known: dict[Kind, dict[str, str]] = {}
        for kind in Kind:
            whole = () if kind is Kind.MODEL else BANDS
            keys = ("kind", *NAMING, *USUAL[kind], *FLAGS[kind], *whole)
            self.known[kind] = {folded(word): key for key in keys for word in words_for(key)}
        numbers = [(f".{key}", word) for key in PART_NUMBERS for word in words_for(key)]
        of_parts = {
            folded(name + word): f"parts.{part}{number}"
            for part, names in parts.items()
            for name in (part, *names)
            for number, word in (("", ""), *numbers)
        }
        self.known[Kind.MODEL] = of_parts | self.known[Kind.MODEL]

    def heading(self, header: str, kind: Kind) -> Heading | None:
        known, text = self.known[kind], folded(narrowed(header[:100]).strip("*:※. "))
        aside = _ASIDE.search(text)
        stem = text[: aside.start()] if aside else text
        measure = measure_of(aside[1] or aside[2] or "") if aside else None
        key = known.get(text) or known.get(re.sub(r"[()\[\]]", "", text)) or known.get(stem)
        if key is None and kind is Kind.MODEL:  # as in `Weapon 2`
            key = next(
                (one for one in ("weapons", "abilities") if known.get(stem.rstrip("0123456789")) == one), None
            )
        if key is None and kind_of(stem) is kind:
            key = "name"
        return None if key is None else Heading(key, measure)
