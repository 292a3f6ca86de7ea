"""The rulebook in one language, from the files in sections/, which hold both side by side."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
from msgspec import Struct

from domain.model.rule_ids import WAIVABLE, Rule
from domain.text.narration import Language, terms

SECTIONS: Final = (
    "boards",
    "turn",
    "opposed",
    "rating",
    "abilities",
    "carriers",
    "flight_deck",
    "resupply",
    "missiles",
    "dice",
    "referee",
)


class Standing(StrEnum):
    """The source says so; it can be read two ways, and this is our reading; or it is silent."""

    SOURCE = auto()
    RULING = auto()
    HOUSE = auto()


class Clause(Struct, frozen=True):
    standing: Standing
    text: str


class Article(Struct, frozen=True):
    """One rule. `standing` is that of its first clause, and `text` is all its clauses together."""

    id: Rule
    section: str
    title: str
    standing: Standing
    text: str
    clauses: tuple[Clause, ...]
    waivable: bool


class _Bilingual(Struct, forbid_unknown_fields=True):
    en: str
    ja: str

    def said_in(self, language: Language) -> str:
        return self.ja if language == Language.JA else self.en


class _WrittenClause(_Bilingual):
    standing: Standing


class _WrittenRule(Struct, forbid_unknown_fields=True):
    title: _Bilingual
    clauses: list[_WrittenClause]


class _Section(Struct, forbid_unknown_fields=True):
    title: _Bilingual
    rules: dict[Rule, _WrittenRule]


@cache
def rulebook(language: Language) -> Mapping[Rule, Article]:
    """Every rule, in reading order."""
    return {
        rule: _article(rule, written, section, language)
        for section in map(_section, SECTIONS)
        for rule, written in section.rules.items()
    }


def _section(name: str) -> _Section:
    return msgspec.toml.decode((files(__package__) / "sections" / f"{name}.toml").read_bytes(), type=_Section)


def _article(rule: Rule, written: _WrittenRule, section: _Section, language: Language) -> Article:
    clauses = tuple(Clause(clause.standing, clause.said_in(language)) for clause in written.clauses)
    return Article(
        id=rule,
        section=section.title.said_in(language),
        title=written.title.said_in(language),
        standing=clauses[0].standing,
        text=terms(language).paragraph(clause.text for clause in clauses),
        clauses=clauses,
        waivable=rule in WAIVABLE,
    )
