"""Files that call gear by a name from an earlier release still read, and no such name is given out."""

import msgspec
import pytest

from domain.model.setup.gear import Ability
from domain.model.setup.units import Catalogue
from domain.setup.catalogue import stock_catalogue
from server.files.entries import EntryReader
from server.files.faults import FileFaults
from server.files.rosters import parse_roster
from server.files.scalars import ID
from server.files.sheets import play_sheet

FORMER_NAMES = {
    "飛行ユニット": "flight_pack",
    "機械の体": "machine_body",
    "お菓子": "snacks",
    "ドリンク": "drink",
    "機雷": "mine",
}
each_former_name = pytest.mark.parametrize(("former", "gear"), FORMER_NAMES.items())


def gear_read_from(cell, *catalogue):
    (unit,) = parse_roster(f"プレイヤー,名前,装備\n葵,アリス,{cell}".encode(), "f", *catalogue).units
    return [*unit.weapons, *unit.abilities]


@each_former_name
def test_a_roster_may_use_a_former_name(former, gear):
    assert gear_read_from(f"{former}×2") == [gear, gear]


@each_former_name
def test_a_score_sheet_may_use_a_former_name(former, gear):
    carried = f"{'weapons' if gear == 'mine' else 'abilities'}: [{gear}]"
    sheet = f"""
        scenario: doll-carrier-battle
        players: [{{id: aoi, side: red}}, {{id: ren, side: blue}}]
        units: [{{id: a, player: aoi, {carried}}}, {{id: b, player: ren}}]
    """
    reader = EntryReader(FileFaults("f"), play_sheet(sheet.encode(), "f").match)
    assert reader.scalar(former, ID, "gear") == gear


def test_an_organisers_own_gear_keeps_a_former_name_for_itself():
    own = Catalogue(abilities=(Ability(id="tea", name="ドリンク", manual=True),))
    assert gear_read_from("ドリンク", own) == ["tea"]


@pytest.mark.parametrize(("own", "other"), [("地雷", "機雷"), ("機雷", "地雷")])
def test_a_score_sheets_own_gear_comes_before_the_stock_gear_of_that_name(own, other):
    sheet = f"""
        scenario: doll-carrier-battle
        players: [{{id: aoi, side: red}}, {{id: ren, side: blue}}]
        units:
          - {{id: a, player: aoi, weapons: [mine]}}
          - {{id: b, player: ren, abilities: [{{id: trap, name: {own}, manual: true}}]}}
    """
    reader = EntryReader(FileFaults("f"), play_sheet(sheet.encode(), "f").match)
    assert [reader.scalar(name, ID, "gear") for name in (own, other)] == ["trap", "mine"]


def test_the_catalogue_that_records_and_templates_draw_on_has_no_former_name():
    catalogue = msgspec.json.encode(stock_catalogue()).decode()
    assert [former for former in FORMER_NAMES if former in catalogue] == []
