"""The roster to fill in: a CSV, or a workbook that also lists the catalogue."""

import csv
from collections.abc import Sequence
from functools import cache
from io import BytesIO, StringIO
from typing import Final, TypeAlias

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from domain.model.setup.scenario import CombatKind
from domain.model.vocabulary import Side
from domain.setup.catalogue import stock_catalogue
from domain.setup.profiles import SCALES
from domain.text.narration import Language, terms
from server.files.columns import Column

_LAST_PREPARED_ROW: Final = 200

_Row: TypeAlias = Sequence[str | int]


@cache
def template_csv(language: Language, combat: CombatKind) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(_roster_rows(language, combat))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for the local code page


@cache
def template_xlsx(language: Language, combat: CombatKind) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    roster, catalogue = (
        workbook.create_sheet(terms(language).say(title))
        for title in ("template.roster", "template.catalogue")
    )
    _fill(roster, _roster_rows(language, combat), (18, 18, 10, 20, 10, 20, 50))
    _fill(catalogue, _catalogue_rows(language), (12, 30, 28, 10))
    for cells in roster[f"A2:G{_LAST_PREPARED_ROW}"]:
        for cell in cells:
            cell.number_format = "@"  # so that a name such as 007 or 1-2 stays as typed
    _offer(roster, "C", f'"{",".join(terms(language).of(side) for side in Side)}"')
    _offer(roster, "E", f'"{",".join(map(str, SCALES))}"')
    _offer(roster, "F", f"'{catalogue.title}'!$B$2:$B${1 + len(stock_catalogue().models)}")
    saved = BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _roster_rows(language: Language, combat: CombatKind) -> list[_Row]:
    say = terms(language).say
    return [
        [say(f"column.{column}") for column in Column],
        *csv.reader(say("template.examples", variant=combat).splitlines()),
    ]


def _catalogue_rows(language: Language) -> list[_Row]:
    stock, say, name_of = stock_catalogue(), terms(language).say, terms(language).name_of
    model, weapon, ability = say("template.model"), say("template.weapon"), say("template.ability")
    return [
        say("template.catalogue_headers").split(","),
        *((model, name_of(entry), entry.id) for entry in stock.models),
        *((weapon, name_of(entry), entry.id, entry.cost) for entry in stock.weapons),
        *((ability, name_of(entry), entry.id, entry.cost) for entry in stock.abilities),
    ]


def _fill(sheet: Worksheet, rows: list[_Row], widths: tuple[int, ...]) -> None:
    for row in rows:
        sheet.append(list(row))
    for column, width in enumerate(widths, 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"


def _offer(sheet: Worksheet, column: str, choices: str) -> None:
    """A drop-down list that still lets anything be typed."""
    offered = DataValidation(type="list", formula1=choices, allow_blank=True)
    offered.add(f"{column}2:{column}{_LAST_PREPARED_ROW}")
    sheet.add_data_validation(offered)
