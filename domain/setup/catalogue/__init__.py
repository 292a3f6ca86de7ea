"""The stock weapons, abilities, models, bodies and set-ups, read from the data files beside this one."""

from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
from msgspec.structs import replace

from domain.model.setup.gear import Ability, Weapon
from domain.model.setup.scenario import SCENARIOS, BoardKind, ScenarioId
from domain.model.setup.sheet import BoardSheet, SetupSheet
from domain.model.setup.terrain import TerrainKind
from domain.model.setup.units import Catalogue

_SAME_UNITS: Final = {
    ScenarioId.TABLE_SKIRMISH: ScenarioId.HEX_SKIRMISH,
    ScenarioId.DOLL_HEX_SKIRMISH: ScenarioId.DOLL_SKIRMISH,
    ScenarioId.HEX_CARRIER_BATTLE: ScenarioId.CARRIER_BATTLE,
    ScenarioId.DOLL_HEX_CARRIER_BATTLE: ScenarioId.DOLL_CARRIER_BATTLE,
}
_HEX_SEA: Final = BoardSheet(radius=16)
"""Carriers need more room than the usual hex board has."""


def _text(*names: str) -> str:
    return "\n".join(files(__name__).joinpath(f"{name}.toml").read_text("utf-8") for name in names)


@cache
def stock_catalogue() -> Catalogue:
    return msgspec.toml.decode(_text("weapons", "abilities", "machines", "dolls", "bodies"), type=Catalogue)


def stock_gear() -> tuple[Weapon | Ability, ...]:
    return (*stock_catalogue().weapons, *stock_catalogue().abilities)


@cache
def stock_terrain() -> tuple[TerrainKind, ...]:
    return msgspec.toml.decode(_text("terrain"), type=dict[str, tuple[TerrainKind, ...]])["kinds"]


@cache
def stock_sheet(scenario: ScenarioId) -> SetupSheet:
    sheet = msgspec.toml.decode(_text(_SAME_UNITS.get(scenario, scenario)), type=SetupSheet)
    is_hex_sea = SCENARIOS[scenario].carriers and SCENARIOS[scenario].board is BoardKind.HEXES
    return replace(sheet, scenario=scenario, board=_HEX_SEA if is_hex_sea else sheet.board)
