"""The rulebook in one language, from the files in sections/, which hold both side by side."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
from msgspec import Struct

from domain.model.rule_ids import WAIVABLE, Rule
from domain.model.versions import NEWEST, VERSIONS
from domain.text.narration import Language, terms

SECTIONS: Final = (
    "boards",
    "terrain",
    "turn",
    "opposed",
    "bodies",
    "rating",
    "abilities",
    "carriers",
    "flight_deck",
    "resupply",
    "missiles",
    "dice",
    "deadlines",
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
    """It holds only in the versions that have the behaviour `when`, or lack the behaviour `unless`."""

    standing: Standing
    when: str | None = None
    unless: str | None = None

    @property
    def versions(self) -> list[int]:
        return [
            version
            for version, behaviours in VERSIONS.items()
            if self.when is None or getattr(behaviours, self.when)
            if self.unless is None or not getattr(behaviours, self.unless)
        ]

    def marked_in(self, language: Language) -> str:
        """Its text, which says so if it isn't in every version."""
        versions, text = self.versions, self.said_in(language)
        if len(versions) == len(VERSIONS):
            return text
        if NEWEST in versions:
            return terms(language).say("manual.since", {"version": min(versions), "text": text})
        return terms(language).say("manual.until", {"version": max(versions), "text": text})


class _WrittenRule(Struct, forbid_unknown_fields=True):
    title: _Bilingual
    clauses: list[_WrittenClause]


class _Section(Struct, forbid_unknown_fields=True):
    title: _Bilingual
    rules: dict[Rule, _WrittenRule]


def rulebook(language: Language, version: int | None = None) -> Mapping[Rule, Article]:
    """Every rule, in reading order: as one version has it, or else saying where the versions differ."""
    return _rulebook(language, version if version in VERSIONS else None)


@cache
def _rulebook(language: Language, version: int | None) -> Mapping[Rule, Article]:
    return {
        rule: _article(rule, written, section, language, version)
        for section in map(_section, SECTIONS)
        for rule, written in section.rules.items()
    }


def _section(name: str) -> _Section:
    return msgspec.toml.decode((files(__package__) / "sections" / f"{name}.toml").read_bytes(), type=_Section)


def _article(
    rule: Rule, written: _WrittenRule, section: _Section, language: Language, version: int | None
) -> Article:
    if version is None:
        clauses = tuple(Clause(c.standing, c.marked_in(language)) for c in written.clauses)
    else:
        clauses = tuple(
            Clause(c.standing, c.said_in(language)) for c in written.clauses if version in c.versions
        )
    return Article(
        id=rule,
        section=section.title.said_in(language),
        title=written.title.said_in(language),
        standing=clauses[0].standing,
        text=terms(language).paragraph(clause.text for clause in clauses),
        clauses=clauses,
        waivable=rule in WAIVABLE,
    )
