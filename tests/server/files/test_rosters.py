import csv
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from domain.model.setup.gear import Ability, Weapon
from domain.model.setup.scenario import SCENARIOS, CombatKind, ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Catalogue, Design, Player, UnitSheet
from domain.setup.resolve import resolve
from domain.text.narration import Language
from server.files.roster_template import template_csv, template_xlsx
from server.files.rosters import parse_roster
from tests.support.saving import faults_in, however_saved

HEADER = ["team", "player", "side", "name", "scale", "model", "gear"]
ROWS = [
    ["Gulls", "Aoi", "red", "Alice", "27", "", "flight, double_missile"],
    ["Gulls", "Aoi", "red", "Bea", "60", "", "pistol, pistol"],
    ["シャチ", "レン", "blue", "クレオ", "14", "", ""],
]
CLEAN = (
    [Player(id="aoi", name="Aoi", side="red"), Player(id="ren", name="レン", side="blue")],
    [
        UnitSheet(id="alice", name="Alice", player="aoi", scale=27, abilities=("flight", "double_missile")),
        UnitSheet(id="bea", name="Bea", player="aoi", scale=60, weapons=("pistol", "pistol")),
        UnitSheet(id="kureo", name="クレオ", player="ren", scale=14),
    ],
    ["Gulls", "シャチ"],
)


def text(rows, delimiter=","):
    written = StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return written.getvalue()


def workbook(rows, change=lambda sheet: None):
    book, saved = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def roster(content, *more):
    return parse_roster(content.encode() if isinstance(content, str) else content, "f", *more)


def read(content):
    found = roster(content)
    return found.players, found.units, [team.name for team in found.teams]


def with_cell(row, column, value):
    rows = [list(cells) for cells in ROWS]
    rows[row][HEADER.index(column)] = value
    return [HEADER, *rows]


in_any_format = pytest.mark.parametrize("write", [text, workbook], ids=["csv", "xlsx"])


@however_saved
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_roster_reads_the_same_however_it_was_saved(save, delimiter):
    assert read(save(text([HEADER, *ROWS], delimiter))) == CLEAN


LAYOUTS = {
    "two lists pasted together": [HEADER, *ROWS[:2], ["チーム", "Player ", "SIDE", "名前"], ROWS[2]],
    "gear that is n/a": with_cell(2, "gear", "N/A"),
    "a title": [["Spring cup; team list, final"], [], ["name", "Spring cup"], HEADER, *ROWS],
    "empty rows": [HEADER, [], ROWS[0], [""] * 7, [" "], *ROWS[1:], [""] * 9],
    "case and spaces": [
        [f" {header.upper()}　" for header in HEADER],
        *([f" {c} " for c in row] for row in ROWS),
    ],
    "japanese headers": [["チーム名", "ﾌﾟﾚｲﾔｰ", "陣営", "名前※", "サイズ（cm）", "機種", "装備"], *ROWS],
    "another order": [row[::-1] for row in (HEADER, *ROWS)],
    "row numbers": [[number or "", *row] for number, row in enumerate((HEADER, *ROWS))],
    "a repeated header": [HEADER, *ROWS[:2], HEADER, ROWS[2]],
    "mixed teams": [HEADER, ROWS[0], ROWS[2], ROWS[1]],
    "gear in columns": [[*HEADER[:6], "Gear 1", "Gear 2"], *([*row[:6], *row[6].split(",")] for row in ROWS)],
    "full-width digits": with_cell(1, "scale", "６０ｃｍ"),
    "a number": with_cell(1, "scale", 60.0),
    "a side given once": with_cell(1, "side", ""),
    "a japanese side": with_cell(2, "side", "青"),
    "english gear": with_cell(0, "gear", "Flight; Double Missile"),
    "japanese gear": with_cell(0, "gear", "飛行、ダブルミサイル"),
    "gear on lines": with_cell(0, "gear", "flight\ndouble missile"),
    "counted gear": with_cell(1, "gear", "ピストル×２"),
}


@in_any_format
@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_a_roster_reads_the_same_however_it_was_laid_out(write, rows):
    assert read(write(rows)) == CLEAN


@in_any_format
@pytest.mark.parametrize("mark", ["〃", "同上", '"'])
def test_a_ditto_mark_is_not_taken_for_a_player(write, mark):
    (fault,) = faults_in(parse_roster, write(with_cell(1, "player", mark)))
    assert fault == f"f:3: `{mark}` is not read as the cell above; write `player` out on every row"


@in_any_format
@pytest.mark.parametrize(
    "total",
    [
        ["", "Total", "", 3],
        ["Total:", "2 players", "", "3 units", 101],
        ["Gulls Total", "", "", 2],
        ["", "", "", "Subtotal", 87],
        ["合計", "２人", "", "３体"],
    ],
    ids=str,
)
def test_a_total_is_skipped_with_a_note(write, total):
    content = write([HEADER, *ROWS, total])
    assert read(content) == CLEAN
    assert [note.told("f", "en") for note in roster(content).notes] == [
        "f:5: this row was taken for a total, and not read"
    ]


def test_a_name_that_only_resembles_a_total_is_read():
    found = roster("player,name\nTotal,Alice\nAoi,Total\n007,1\nTotal,2")
    assert [(unit.player, unit.name) for unit in found.units] == [
        ("total", "Alice"),
        ("aoi", "Total"),
        ("007", "1"),
    ]


@pytest.mark.parametrize("spilt", ["pistol", "ピストル×２", "pistl", "smoke (manual)"])
@pytest.mark.parametrize("columns", ["notes", "notes,email", "team,notes"])
def test_gear_that_runs_on_into_the_next_column_is_refused(columns, spilt):
    empty = "," * len(columns.split(","))
    (fault,) = faults_in(parse_roster, f"player,name,gear,{columns}\nAoi,Alice,flight, {spilt}{empty}")
    assert fault.startswith(f"f:2: `{spilt}` looks like gear, but is under `{columns.split(',')[0]}`")


def test_a_note_or_a_name_beside_the_gear_is_not_taken_for_gear():
    for content in (
        "player,name,gear,notes\nAoi,Pistol,flight,lost her pistol",
        "player,gear,name\nAoi,flight,Pistol",
    ):
        (unit,) = roster(content).units
        assert (unit.name, unit.abilities, unit.weapons) == ("Pistol", ("flight",), ())


def test_a_second_header_in_another_order_is_refused():
    (fault,) = faults_in(parse_roster, "player,name\nAoi,Alice\nname,player\nCleo,Ren")
    assert fault.startswith("f:3: this header's columns differ from those on line 1")


def test_a_merged_cell_belongs_to_each_of_its_rows():
    def merge(sheet):
        sheet.merge_cells("A2:A3")
        sheet.merge_cells("B2:B3")

    assert read(workbook([HEADER, *ROWS], merge)) == CLEAN


@in_any_format
@pytest.mark.parametrize("name", ["no", "007", "1e3", "ＡＢＣ", "</script>", 'A, "B"'])
def test_a_name_stays_as_typed(write, name):
    assert roster(write(with_cell(0, "name", name))).units[0].name == name


def test_a_number_shown_with_leading_zeros_keeps_them():
    padded = workbook(with_cell(0, "name", 7), lambda sheet: setattr(sheet["D2"], "number_format", "000"))
    assert roster(padded).units[0].name == "007"


def test_ids_are_distinct_valid_and_the_same_in_any_order():
    rows = [
        ["葵", "red", "零"],
        ["蓮", "blue", "!!!"],
        ["System", "red", "Red Carrier"],
        ["System", "red", "零"],
    ]
    found = roster(text([HEADER[1:4], *rows]))
    assert (
        len(
            resolve(
                SetupSheet(scenario="doll-carrier-battle", players=found.players, units=found.units)
            ).units
        )
        == 4
    )
    assert set(roster(text([HEADER[1:4], *rows[::-1]])).players) == set(found.players)


def test_an_unknown_ability_is_manual_only_where_it_says_so():
    (unit, *_) = roster(text(with_cell(0, "gear", "Smoke (manual)、エンマク（手動）"))).units
    assert unit.abilities == (
        Ability(id="smoke", name="Smoke", manual=True),
        Ability(id="enmaku", name="エンマク", manual=True),
    )


def test_a_set_ups_own_catalogue_is_looked_in():
    own = Catalogue(
        weapons=(Weapon(id="sling", name="パチンコ"),), models=(Design(id="fox", name="Snow Fox"),)
    )
    (unit,) = roster("player,name,model,gear,scale\nAoi,A,snow fox,パチンコ,40 (approved)", own).units
    assert (unit.model, unit.weapons, unit.scale, unit.scale_approved) == ("fox", ("sling",), 40, True)


def test_what_was_skipped_or_assumed_is_noted():
    found = roster("team,player,name,email\nGulls,Aoi,A,x\nGulls.,Ren,B,y")
    assert [player.side for player in found.players] == ["red", "blue"]
    assert [note.told("f", "en") for note in found.notes] == [
        "f:1: the column `email` was not read",
        "f: no sides are given: outside a tournament, the teams take red and blue in turn",
        "f:3: `Gulls.` was taken to be different from `Gulls` on line 2",
    ]


@in_any_format
def test_all_faults_are_given_together_by_row(write):
    rows = [
        ["Gulls", "Aoi", "red", "Alice", "big", "", "pistl, smoke"],
        ["Gulls", "Aoi", "blue", "alice", "", "", ""],
        ["Orcas", "", "green", "Cleo", "", "zzz", ""],
        ["", "Mio", "blue", "Dora", "", "", ""],
        ["Orcas", "Ren", "", "Eve", "", "", "flight", "diving"],
    ]
    assert faults_in(parse_roster, write([["Title"], HEADER, *rows])) == [
        "f:3: `scale` must be a whole number, not `big`",
        "f:3: `pistl` is not in the catalogue; did you mean `pistol`?",
        "f:3: `smoke` is not in the catalogue; to leave it to the referee, write `smoke (manual)`",
        "f:4: `Gulls` is on the other side on line 3",
        "f:4: `Aoi` has a `alice` on line 3 already; give each unit its own name",
        "f:5: `side` can't be `green`; choose from red, blue",
        "f:5: `player` has no value",
        "f:5: `zzz` is not a model in the catalogue",
        "f:6: `team` has no value; write the team on every row, or `none` for a player who has no team",
        "f:7: `diving` is under no header; in CSV, put quotes around a cell that has a comma in it",
    ]


def zipped(parts):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def copy_sheet(sheet):
    sheet.parent.copy_worksheet(sheet)


WRONG = {
    "f:1: `gaer` is not a column; did you mean `gear`?": "player,name,gaer\na,b,pistol",
    "f:1: there are two `Unit` columns": "player,name,Unit\na,b,c",
    "f:1: the column `name` is missing": "team,player,gear\na,b,pistol",
    "f:1: there are no units": "player,name\n,",
    "f: no header row was found": text(ROWS),
    "f:2: a quotation mark opens a cell here": 'player,name\na,"b\nc,d\n',
    "f: there are more than 2000 rows": "player,name\n" + "a,b\n" * 2000,
    "f:2: `name` is a date": workbook(with_cell(0, "name", date(2025, 1, 2))),
    "f:2: `gear` is a date, an error or a formula with no result": workbook(with_cell(0, "gear", "=A1")),
    "f: the sheets Sheet, Sheet Copy each hold a roster": workbook([HEADER, *ROWS], copy_sheet),
    "f: there are more than": workbook([HEADER, *ROWS], lambda sheet: sheet.cell(1_000_000, 1, "x")),
    "f: the workbook unpacks to more than the limit of 8 MB": zipped({"xl/a.xml": bytes(9 << 20)}),
    "f: the workbook holds too much": zipped({"xl/a.xml": b"<c/>" * 200_001}),
    "f: this can't be read as a workbook;": workbook(ROWS)[:-100],
    "f: this can't be read as a workbook; save": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
}


@pytest.mark.parametrize("message", WRONG)
def test_a_file_that_is_ambiguous_damaged_or_past_a_limit_is_refused(message):
    (fault,) = faults_in(parse_roster, WRONG[message])
    assert fault.startswith(message)


@pytest.mark.parametrize("template", [template_csv, template_xlsx])
@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("scenario", ScenarioId)
def test_the_usual_template_and_a_scenarios_own_are_playable_in_it(template, language, scenario):
    for combat in {CombatKind.OPPOSED, SCENARIOS[scenario].combat}:
        found = roster(template(language, combat))
        setup = resolve(SetupSheet(scenario=scenario, players=found.players, units=found.units))
        assert (sorted(unit.scale for unit in setup.units), found.notes) == ([14, 27, 60], [])
