"""The stock catalogue as a spreadsheet to change: a workbook with a sheet for each kind, or one CSV table."""

from functools import cache
from typing import Any, Final

import msgspec

from domain.model.vocabulary import Translated
from domain.setup.catalogue import stock_catalogue, stock_gear
from domain.text.narration import Language, terms
from server.files.catalogue.columns import BANDS, FLAGS, USUAL, Kind, label, part_names
from server.files.templates import Row, as_csv, as_xlsx, new_sheet, new_workbook

_NAMING: Final = ("id", "name.en", "name.ja")
_WIDE: Final = (*_NAMING, "traits", "effects", "aid", "weapons", "abilities", "carried_on")


@cache
def catalogue_csv(language: Language) -> bytes:
    writer = _Writer(language)
    keys = list(dict.fromkeys(key for kind in Kind for key in writer.keys(kind)))
    rows = [[writer.say(kind.word), *row] for kind in Kind for row in writer.rows(kind, keys)]
    return as_csv([[writer.header(key) for key in ("kind", *keys)], *rows])


@cache
def catalogue_xlsx(language: Language) -> bytes:
    writer, workbook = _Writer(language), new_workbook()
    for kind in Kind:
        keys = writer.keys(kind)
        headers = [writer.header(key) for key in keys]
        widths = [26 if key in _WIDE else 4 + len(writer.header(key).encode("cp932")) for key in keys]
        sheet = new_sheet(workbook, writer.say(kind.plural), [headers, *writer.rows(kind, keys)], widths)
        sheet.freeze_panes = "D2"
    return as_xlsx(workbook)


class _Writer:
    def __init__(self, language: Language) -> None:
        self.terms, self.language, self.stock = terms(language), language, stock_catalogue()
        self.names = {entry.id: self.terms.name_of(entry) for entry in stock_gear()}
        self.bodies = {body.id: self.terms.name_of(body) for body in self.stock.bodies}
        at = -1 if language is Language.JA else 0
        self.parts = {part: (names or [part])[at] for part, names in part_names(self.stock.bodies).items()}

    def say(self, words: Translated) -> str:
        return str(getattr(words, self.language))

    def keys(self, kind: Kind) -> list[str]:
        return [*_NAMING, *USUAL[kind], *(f"parts.{part}" for part in self.parts if kind is Kind.MODEL)]

    def header(self, key: str) -> str:
        field, _, part = key.partition(".")
        if field == "parts":
            return f"{self.parts[part]} ({self.terms.say('catalogue_sheet.part_numbers')})"
        return self.say(label(key)) + " (mm)" * (field == "range_mm")

    def rows(self, kind: Kind, keys: list[str]) -> list[Row]:
        entries = msgspec.to_builtins(getattr(self.stock, kind))
        return [[self._cell(entry | entry.get("strike", {}), kind, key) for key in keys] for entry in entries]

    def _cell(self, entry: dict[str, Any], kind: Kind, key: str) -> str | int:
        field, _, inner = key.partition(".")
        if field == "traits":
            flags = [self.say(label(flag)) for flag in FLAGS[kind] if entry.get(flag)]
            return ", ".join([*(self.terms.say(f"trait.{one}") for one in entry.get(field, ())), *flags])
        if (value := entry.get(field)) is None:
            return ""
        match field:
            case "range" | "range_mm":
                return int(value[BANDS[field].index(inner)])
            case "parts":
                return ", ".join(map(str, value.get(inner, {}).values()))
            case "effects" | "aid":
                said = ((self.terms.say(f"effect.{one['kind']}"), one.get("amount", "")) for one in value)
                return ", ".join(f"{effect} {amount}".strip() for effect, amount in said)
            case "weapons" | "abilities":
                return ", ".join(self.names[one] for one in value)
            case "carried_on":
                return ", ".join(f"{self.names[one]}: {self.parts[part]}" for one, part in value.items())
            case "body" | "part":
                return (self.bodies if field == "body" else self.parts)[value]
        cell: str | int = value[inner] if inner else value
        return self.terms.say("catalogue_sheet.yes") if cell is True else cell
