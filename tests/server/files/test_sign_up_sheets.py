from datetime import datetime

import pytest

from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Side
from domain.setup.resolve import resolve
from server.files.faults import FileError
from server.files.rosters import parse_roster
from tests.server.files.test_rosters import in_any_format, roster, text, workbook
from tests.support.saving import faults_in, however_saved
from tests.support.sheets import EXAMPLES

AOI = [("Aoi", "Alice", "flight"), ("Aoi", "Bea", "pistol")]
GOOGLE = [
    "Timestamp,Email Address,Score",
    "タイムスタンプ,メールアドレス,スコア",
    "Timestamp,Username,Total score",
]
MICROSOFT = [
    "Id,Start time,Completion time,Email,Name,Last modified time",
    "ID,開始時刻,完了時刻,メール,名前,最終変更時刻",
]


def lines(*rows):
    return [row.split(",") for row in rows]


def fleet(content):
    found = roster(content)
    names = {player.id: player.name for player in found.players}
    return [(names[unit.player], unit.name, *unit.abilities, *unit.weapons) for unit in found.units]


def notes(content):
    return [
        f"{note.line}: {note.message.en}" for note in roster(content).notes if note.line and note.line > 1
    ]


def teams(content):
    return [
        (team.id, [player.name for player in team.players], [unit.name for unit in team.units])
        for team in roster(content).teams
    ]


@pytest.mark.parametrize(
    "headers",
    [
        "Unit 1,Gear 1,Unit 2,Gear 2",
        "Unit #1,Gear #1,Unit #2,Gear #2",
        "Unit No. 1,Unit No. 1 gear,Unit No. 2,Unit No. 2 gear",
        "1st unit,1st unit's gear,2nd unit (optional),2nd unit’s gear (up to 3)",
        "Unit,Gear 1,Second unit,Gear 2",
        "Name of your first doll,Gear for the first doll,Name of your second doll,Gear for the second doll",
        "What is your first unit's name?,First unit: weapons and abilities,Unit two,Unit two - equipment",
        "Unit A,Gear A,Unit B,Gear B",
        "unit1_name,unit1_gear,UnitName2,Gear [Unit 2]",
        "Unit name,Gear,Unit name,Gear",
        "Unit name,Gear,Unit name2,Gear2",
        "Unit name,Gear,Unit name1,Gear1",
        "2. Unit 1,3. Gear,Q4 Unit 2,Q5 Gear",
        "Unit 1\nAs on its card,Gear 1\nTick up to 3,Unit 2 *,Gear 2 *",
        "ユニット1,装備1,ユニット2,装備2",
        "ユニット１,装備１,ユニット２（任意）,装備２",
        "ユニット①,装備①,ユニット②,装備②",
        "1体目,1体目の装備,2体目,2体目の装備",
        "一体目の名前,一体目の武器,二体目の名前,二体目の武器",
        "機体名（1体目）,装備（1体目）,機体名（2体目）,装備（2体目）",
        "【1機目】機体名,【1機目】武装,【2機目】機体名,【2機目】武装",
        "第1ユニット,第1ユニットの装備,第二ユニット,第二ユニットの装備を選んでください",
        "機体1の名前,機体1の装備,ドール名その2,装備その2",
    ],
)
def test_a_row_a_person_gives_each_unit_its_own_gear(headers):
    rows = lines(f"Player,{headers}", "Aoi,Alice,flight,Bea,pistol", "Ren,Cleo,diving,,", "Mio,Dora,,なし,-")
    assert fleet(text(rows)) == [*AOI, ("Ren", "Cleo", "diving"), ("Mio", "Dora")]
    assert roster(text(rows)).unit_rows == [line + headers.count("\n") for line in (2, 2, 3, 4)]


@in_any_format
@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Unit 1,Unit 2,Gear 1,Gear 2", "Alice,Bea,flight,pistol"),
        ("Gear 2,Unit 2,Gear 1,Unit 1", "pistol,Bea,flight,Alice"),
        ("Unit 1,Gear 1,Gear 2,Unit 2,Gear 3,Gear 4", "Alice,,flight,Bea,pistol,"),
        ("Unit 1,Gear 1,Gear 2,Unit 2,Gear 1,Gear 2", "Alice,,flight,Bea,pistol,"),
        ("Unit 1,Unit 2,Unit 1 gear 2,Gear 1 (unit 2)", "Alice,Bea,flight,pistol"),
        ("ユニット1,ユニット2,1体目の装備2,2体目の装備1", "Alice,Bea,flight,pistol"),
        ("Unit 1,Gear 1,Unit 2,Gear 2,Unit 3,Gear 3", "Alice,flight,,,Bea,pistol"),
    ],
)
def test_a_units_columns_are_found_by_number_or_by_place(write, headers, cells):
    assert fleet(write(lines(f"Player,{headers}", f"Aoi,{cells}"))) == AOI


def test_each_unit_has_its_own_scale_and_model():
    found = roster("選手名,1体目,サイズ,機種,2体目,サイズ,機種\n葵,アリス,14cm,ウミツバメ,ベア,60,セイウチ")
    assert [(unit.scale, unit.model) for unit in found.units] == [(14, "petrel"), (60, "walrus")]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Unit,Gear 1,Gear 2", "Alice,flight,pistol"),
        ("Unit 1,装備１,装備２", "Alice,flight,pistol"),
        ("Name,Gear 1,Notes,Gear 2", "Alice,flight,on loan,pistol"),
        ("Name,Gear 1,MP,Gear 2", "Alice,flight,15,pistol"),
        ("Name,Gear 1,Maker,Gear 2,Maker", "Alice,flight,Acme,pistol,Acme"),
        ("Name,Doll,Your name,Abilities,Weapons", "Alice,Acme,Aoi Sato,flight,pistol"),
    ],
)
def test_numbered_gear_beside_one_unit_is_all_that_units(headers, cells):
    assert fleet(f"Player,{headers}\nAoi,{cells}") == [("Aoi", "Alice", "flight", "pistol")]


@pytest.mark.parametrize(
    ("headers", "cells", "fault"),
    [
        ("Unit,Gear 1,Partner,Gear 2", "Alice,flight,Bea,pistol", "f:1: `Partner` may name another unit"),
        ("Unit,控えの機体,Gear 1,Gear 2", "Alice,Bea,flight,pistol", "f:1: `控えの機体` may name another"),
        ("Unit 1,Gear 1,Unti 2,Gear 2", "Alice,flight,Bea,pistol", "f:1: `Unti 2` may name another unit"),
        ("Unit 1,Unit 2,Gear", "Alice,Bea,pistol", "f:1: `Gear` could belong to more than one unit"),
        ("Unit 1,Gear 1,Gear 2,Unit 2", "Alice,flight,pistol,Bea", "f:1: `Gear 1` could belong"),
        ("Unit 1,Gear 1,Unit 2,Gear 2,Size", "Alice,,Bea,,60", "f:1: `Size` could belong"),
        ("Unit,Gear,Gear (unit 2)", "Alice,flight,pistol", "f:1: `Gear (unit 2)` is for unit 2, whose name"),
        ("Name (en),Name (ja)", "Alice,アリス", "f:1: there are two `Name (ja)` columns"),
        ("Unit 1,Player 2,Unit 2", "Alice,Ren,Bea", "f:1: `Player 2` names another player on the same row"),
        (
            "Unit 1,Gear 1,Unit 2,Gear 2",
            "Alice,flight,,pistol",
            "f:2: `Unit 2` has no value, but `Gear 2` has",
        ),
        ("Unit 1,Gear 1,Unit 2,Gear 2", "Alice,flight, pistol", "f:2: `pistol` looks like gear"),
        ("Unit 1,Unit 2", "Alice,alice", "f:2: `Aoi` has a `alice` on line 2 already"),
    ],
)
def test_what_could_be_misread_is_refused_by_its_column(headers, cells, fault):
    assert faults_in(parse_roster, f"Player,{headers}\nAoi,{cells}")[0].startswith(fault)


@in_any_format
@pytest.mark.parametrize("own", [*GOOGLE, *MICROSOFT])
@pytest.mark.parametrize("account", ["", "Aoi Sato"])
def test_a_forms_own_columns_are_skipped_with_one_note(write, own, account):
    answers = ["1", "9:00", "9:05", "anonymous", account, ""][: own.count(",") + 1]
    headers = [*own.split(","), "Player", "Unit name", "Gear", "Points - Gear", "Gear [Feedback]"]
    content = write([headers, [*answers, "Aoi", "Alice", "flight;", "0", ""]])
    assert fleet(content) == AOI[:1]
    (note,) = (note.message.en for note in roster(content).notes if note.line)
    assert note.startswith(f"the form's own columns were not read: {own.replace(',', ', ')}")


@pytest.mark.parametrize(
    "content",
    [
        "Id,Email,Name,Player,Unit name,Gear\n1,anonymous,,Aoi,Alice,flight;",
        "Name,Player,Unit,Gear\n,Aoi,Alice,flight",
        "Email,Name,Player,Unit name,Gear\na@example.org,Sato,Aoi,Alice,flight",
        "Email,Name,Player,Gear,Doll\na@example.org,Alice,Aoi,flight,Acme",
        "Gear,Unit name,Player,Name,Email\nflight,Alice,Aoi,,anonymous",
        "Name,Unit,Gear\nAoi,Alice,flight",
        "お名前,機体名,装備\nAoi,Alice,flight",
        "Your name,Your doll,Gear\nAoi,Alice,flight",
        "Email,Name,Player,Gear\na@example.org,Alice,Aoi,flight",
        f"{MICROSOFT[0]},Unit,Gear\n1,,,a@example.org,Aoi,,Alice,flight",
        f"{MICROSOFT[0]},Name2,Unit,Gear\n1,,,anonymous,,,Aoi,Alice,flight",
        f"{MICROSOFT[1]},プレイヤー,名前2,装備\n1,,,a@example.org,佐藤,,Aoi,Alice,flight",
    ],
)
def test_whose_name_a_bare_name_is_follows_from_the_other_columns(content):
    assert fleet(content) == AOI[:1]


def hiding(*numbers, **how):
    def hide(sheet):
        for number in numbers:
            for key, value in (how or {"hidden": True}).items():
                setattr(sheet.row_dimensions[number], key, value)

    return hide


def test_hidden_rows_are_skipped_with_a_note_for_each_run():
    rows = lines("Player,Unit,Gear", "Ren,Cleo,zzz", "Aoi,Alice,flight", "Mio,A,", "Mio,B,", "Aoi,Bea,pistol")
    content = workbook(rows, hiding(1, 2, 4, 5, 9))
    assert fleet(content) == AOI
    assert notes(content) == [
        "2: this row is hidden or filtered out, and was not read",
        "4: the rows from here to 5 are hidden or filtered out, and were not read",
    ]
    assert faults_in(parse_roster, workbook(rows[:2], hiding(2))) == [
        "f:1: every row under the header is hidden or filtered out"
    ]


def test_a_cell_merged_down_from_a_hidden_row_still_counts():
    def change(sheet):
        sheet.merge_cells("A2:A3")
        hiding(2)(sheet)

    assert fleet(workbook(lines("Player,Unit", "Aoi,Cleo", ",Alice"), change)) == [("Aoi", "Alice")]


def test_one_name_with_two_addresses_is_noted():
    a_row_a_unit = (
        "Email,Player,Unit\na@example.org,Yuki,Alice\nb@example.org,Ren,Cleo\nc@example.org,Yuki,Dora"
    )
    assert teams(a_row_a_unit) == [("yuki", [], ["Alice", "Dora"]), ("ren", [], ["Cleo"])]
    a_row_a_person = a_row_a_unit.replace("Unit", "Unit 1,Unit 2")
    assert teams(a_row_a_person) == [("yuki", [], ["Alice"]), ("ren", [], ["Cleo"]), ("yuki-2", [], ["Dora"])]
    for content, read_as in ((a_row_a_unit, "read as one"), (a_row_a_person, "read as two")):
        (note,) = notes(content)
        assert note.startswith("4: two entrants may share the name `Yuki`")
        assert read_as in note
    assert notes(a_row_a_unit.replace("c@", "A@")) == []


@pytest.mark.parametrize(
    ("write", "earlier", "later"),
    [
        (text, "2026/05/01 9:00:00", "2026/05/01 10:00:00"),
        (text, "2026/05/01 11:00:00 午前 GMT+9", "2026/05/01 1:00:00 午後 GMT+9"),
        (text, "4/30/26 12:10:00 AM", "5/1/26 9:00:00 AM"),
        (text, "30/04/2026 09:00", "01/05/2026 08:00"),
        (workbook, datetime(2026, 4, 30, 9), datetime(2026, 5, 1, 8)),
    ],
)
def test_of_a_form_sent_twice_the_later_counts_however_the_sheet_is_sorted(write, earlier, later):
    header = ["Timestamp", "Email", "Team", "Player", "Unit 1", "Unit 2"]
    first = [earlier, "a@example.org", "Orcas", "aoi", "Cleo", "Dora"]
    second = [later, "A@example.org", "Gulls", "Aoi", "Alice", ""]
    for rows, dropped, kept in (([first, second], 2, 3), ([second, first], 3, 2)):
        assert teams(write([header, *rows])) == [("gulls", ["Aoi"], ["Alice"])]
        assert notes(write([header, *rows])) == [
            f"{dropped}: `aoi` seems to have sent the form twice: line {kept} was read in place of this one"
        ]


def test_with_no_address_only_a_repeated_unit_shows_that_a_form_was_sent_twice():
    a_row_a_unit = (
        "Timestamp,Player,Unit,Gear\n9:00,Aoi,Alice,diving\n9:01,Aoi,Bea,pistol\n9:02,Aoi,Alice,flight"
    )
    assert fleet(a_row_a_unit) == AOI
    sheet = "Timestamp,Player,Unit 1,Unit 2\n9:00,Aoi,Alice,Cleo\n9:01,Aoi,{},Bea"
    assert teams(sheet.format("Alice")) == [("aoi", [], ["Alice", "Bea"])]
    (fault,) = faults_in(parse_roster, sheet.format("Dora"))
    assert fault.startswith("f:3: `Aoi` has other answers on line 2; delete one row")


def test_rows_that_may_be_a_mistake_are_noted():
    assert notes("Timestamp,Email,Player\n9:00,a@example.org,Aoi\n9:01,a@example.org,Aoi S\n9:02,,") == [
        "3: `Aoi S` has the email address of `Aoi` on line 2; both were read, so delete one row if the "
        "form was sent twice",
        "4: this answer names no team, player or unit, and was not read",
    ]
    assert notes("Team\nGulls\nGulls")[0].startswith("3: `Gulls` is on line 2 too, and was read once")


@in_any_format
@pytest.mark.parametrize(
    "header", ["Team", "Teams", "チーム名", "Player", "Players", "Name", "氏名", "What is your team's name?"]
)
def test_a_list_of_names_gives_teams_with_no_units(write, header):
    content = write(lines("Spring cup", header, "Gulls", "Team 2", "Player 3", "Unit 4"))
    assert teams(content) == [(name, [], []) for name in ("gulls", "team-2", "player-3", "unit-4")]
    assert [note for note in notes(content) if "read as the player's" not in note] == []


@pytest.mark.parametrize(
    "content",
    [
        "Team,Player\nGulls,Aoi\nOrcas,\nGulls,Ren",
        "Timestamp;Team;Name\n9:00;Gulls;Aoi\n9:01;Gulls;Ren\n9:02;Orcas;",
        "Team,Player 1,Player 2\nGulls,Aoi,Ren\nOrcas,,",
        "Team name,Team captain,Team member 2\nGulls,Aoi,Ren\nOrcas,,",
        "チーム名,代表者,メンバー2,メンバー3\nGulls,Aoi,Ren,なし\nOrcas,,,",
        "Team,Player,Unit,Gear\nGulls,Aoi,,\nGulls,Ren,,none\nOrcas,,,",
        f"{MICROSOFT[0]},Team,Player\n1,,,,Sato,,Gulls,Aoi\n2,,,,Ito,,Gulls,Ren\n3,,,,Abe,,Orcas,",
    ],
)
def test_teams_may_name_their_players_and_no_units(content):
    assert teams(content) == [("gulls", ["Aoi", "Ren"], []), ("orcas", [], [])]
    assert notes(content) == []


@pytest.mark.parametrize("header", ["Year", "Term", "Mode", "Site", "Game", "ゲーム名"])
def test_a_column_that_only_resembles_a_known_one_is_skipped_with_a_note(header):
    content = f"Player,Unit,Gear,{header}\nAoi,Alice,flight,10\nAoi,Bea,pistol,Autumn"
    assert fleet(content) == AOI
    assert roster(content).notes[0].message.en.startswith(f"the column `{header}` was not read")


@pytest.mark.parametrize(
    ("content", "header", "likely"),
    [
        ("Player,Unit,Geer\nAoi,Alice,flight", "Geer", "gear"),
        ("Player,Unit,Mode\nAoi,Alice,Petrel", "Mode", "model"),
        ("Player,Unit,Site\nAoi,Alice,red", "Site", "side"),
        ("Player,Unit,Site\nAoi,Alice,27cm", "Site", "size"),
        ("Taem,Player,Unit\nGulls,Aoi,Alice", "Taem", "team"),
        ("Playr,Unit,Gear\nAoi,Alice,flight", "Playr", "player"),
    ],
)
def test_a_misspelt_header_is_told_by_its_letters_its_answers_or_being_needed(content, header, likely):
    assert faults_in(parse_roster, content) == [f"f:1: `{header}` is not a column; did you mean `{likely}`?"]


def test_a_team_with_no_units_among_teams_with_some_is_noted():
    content = "Team,Unit 1,Unit 2\nGulls,Alice,Bea\nOrcas,,"
    assert teams(content) == [("gulls", [], ["Alice", "Bea"]), ("orcas", [], [])]
    assert notes(content) == ["3: `Orcas` has no units, so can play only matches that aren't recorded"]


@pytest.mark.parametrize("content", ["```csv\nTeam\nGulls\n```", "Players\nName,Email\nGulls,a@example.org"])
def test_what_surrounds_a_list_of_names_is_no_team(content):
    assert teams(content) == [("gulls", [], [])]


def test_names_that_look_like_headers_are_read():
    assert teams("Team,Player,Unit\nTeam 1,Player 1,Unit 1") == [("team-1", ["Player 1"], ["Unit 1"])]
    assert fleet("Your name,First unit\nPlayer 1,Unit 1") == [("Player 1", "Unit 1")]


@however_saved
def test_the_example_gives_24_teams_that_can_play(save):
    found = roster(save((EXAMPLES / "sign-up.csv").read_text())).teams
    assert len(found) == 24
    for red, blue in zip(found[::2], found[1::2], strict=True):
        players = [*red.members(Side.RED, red.prefix), *blue.members(Side.BLUE, blue.prefix)]
        units = [*red.fleet(red.prefix), *blue.fleet(blue.prefix)]
        setup = resolve(SetupSheet(scenario="doll-carrier-battle", players=players, units=units))
        assert len(setup.units) == len(units) >= 2


def test_an_hp_column_of_home_pages_is_skipped_and_one_with_a_stray_word_is_a_fault():
    found = roster(b"player,unit,HP\nAoi,Alice,https://example.com/1\nRen,Bea,none\n")
    assert [unit.hp for unit in found.units] == [None, None]
    assert any("`HP`" in note.message.en for note in found.notes)
    with pytest.raises(FileError):
        roster(b"player,unit,HP\nAoi,Alice,7\nRen,Bea,lots\n")
