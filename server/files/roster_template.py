"""The roster to fill in: a CSV, or a workbook that also lists the catalogue."""

import csv
from functools import cache
from typing import Final

from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from domain.model.setup.scenario import CombatKind
from domain.model.vocabulary import Side
from domain.setup.catalogue import stock_catalogue
from domain.setup.profiles import SCALES
from domain.text.narration import Language, terms
from server.files.columns import Column
from server.files.templates import Row, as_csv, as_xlsx, new_sheet, new_workbook

_LAST_PREPARED_ROW: Final = 200


@cache
def template_csv(language: Language, combat: CombatKind) -> bytes:
    return as_csv(_roster_rows(language, combat))


@cache
def template_xlsx(language: Language, combat: CombatKind) -> bytes:
    workbook, say = new_workbook(), terms(language).say
    widths = (18, 18, 10, 20, 10, 20, 50, 8, 8)
    roster = new_sheet(workbook, say("template.roster"), _roster_rows(language, combat), widths)
    catalogue = new_sheet(workbook, say("template.catalogue"), _catalogue_rows(language), (12, 30, 28, 10))
    for cells in roster[f"A2:G{_LAST_PREPARED_ROW}"]:
        for cell in cells:
            cell.number_format = "@"  # so that a name such as 007 or 1-2 stays as typed
    _offer(roster, "C", f'"{",".join(terms(language).of(side) for side in Side)}"')
    _offer(roster, "E", f'"{",".join(map(str, SCALES))}"')
    _offer(roster, "F", f"'{catalogue.title}'!$B$2:$B${1 + len(stock_catalogue().models)}")
    return as_xlsx(workbook)


def _roster_rows(language: Language, combat: CombatKind) -> list[Row]:
    say = terms(language).say
    return [
        [say(f"column.{column}") for column in Column],
        *([*row, "", ""] for row in csv.reader(say("template.examples", variant=combat).splitlines())),
    ]


def _catalogue_rows(language: Language) -> list[Row]:
    stock, say, name_of = stock_catalogue(), terms(language).say, terms(language).name_of
    model, weapon, ability = say("template.model"), say("template.weapon"), say("template.ability")
    return [
        say("template.catalogue_headers").split(","),
        *((model, name_of(entry), entry.id) for entry in stock.models),
        *((weapon, name_of(entry), entry.id, entry.cost) for entry in stock.weapons),
        *((ability, name_of(entry), entry.id, entry.cost) for entry in stock.abilities),
    ]


def _offer(sheet: Worksheet, column: str, choices: str) -> None:
    """A drop-down list that still lets anything be typed."""
    offered = DataValidation(type="list", formula1=choices, allow_blank=True)
    offered.add(f"{column}2:{column}{_LAST_PREPARED_ROW}")
    sheet.add_data_validation(offered)
