"""Who is who on a sign-up sheet: people's names, their teams, and what may be two of either."""

import pytest

from server.files.rosters import parse_roster
from tests.server.files.test_rosters import roster
from tests.server.files.test_sign_up_sheets import MICROSOFT, fleet, notes, teams
from tests.support.saving import faults_in


@pytest.mark.parametrize(
    "headers",
    [
        "First name,Last name",
        "Given name *,Family name *",
        "Name,Surname",
        "Player first name,Player last name",
        "Name (first),Name (last)",
        "姓,名",
        "名字,名前",
        "名前（姓）,名前（名）",
        "氏名（姓）,氏名（名）",
    ],
)
@pytest.mark.parametrize(("own", "answer"), [("Timestamp", "9:00"), ("Email", "")])
def test_the_halves_of_a_name_are_joined(headers, own, answer):
    rows = ("Yuki,Sato,Alice", "Yuki,Ito,Bea", "Aoi,Sato,Cleo")
    content = f"{own},{headers},Unit" + "".join(f"\n{answer},{row}" for row in rows)
    assert fleet(content) == [("Yuki Sato", "Alice"), ("Yuki Ito", "Bea"), ("Aoi Sato", "Cleo")]
    assert notes(content) == []


def test_the_halves_are_joined_in_the_order_of_their_language():
    assert fleet("Last name,First name,Unit\nSato,Aoi,Alice") == [("Aoi Sato", "Alice")]
    assert fleet("名,姓,ユニット\n葵,佐藤,アリス") == [("佐藤 葵", "アリス")]


@pytest.mark.parametrize("header", ["Player", "Nickname"])
def test_a_whole_name_comes_first_and_the_halves_show_who_may_be_two(header):
    content = f"First name,Last name,{header},Unit\nYuki,Sato,Snow,Alice\nYuki,Ito,Snow,Bea"
    assert fleet(content) == [("Snow", "Alice"), ("Snow", "Bea")]
    (note,) = notes(content)
    assert note.startswith("3: `Snow` is on line 2 too, and both rows were read as one entrant's")
    assert notes(content.replace("Ito", "Sato")) == []


def test_a_name_beside_a_surname_is_not_taken_for_a_unit():
    content = "Name,Surname,Gear\nAoi,Sato,flight"
    assert faults_in(parse_roster, content) == ["f:1: the column `player` is missing"]


@pytest.mark.parametrize(
    ("address", "note"),
    [
        ("", "3: `Yuki` is on line 2 too, and both rows were read as one entrant's"),
        ("a@example.org", "3: `Yuki` sent line 2 too, and the units of both rows were read"),
    ],
)
def test_a_second_answer_under_one_name_is_noted(address, note):
    content = f"Timestamp,Email,Player,Unit\n9:00,{address},Yuki,Alice\n9:05,{address},Yuki,Alicia"
    assert teams(content) == [("yuki", [], ["Alice", "Alicia"])]
    (found,) = notes(content)
    assert found.startswith(note)


@pytest.mark.parametrize("answer", ["none", "なし", "-", "N/A", "未定", "No team", "", "solo"])
def test_players_who_name_no_team_are_each_their_own(answer):
    content = f"Timestamp,Team,Player,Unit\n1,{answer},Aoi,Alice\n2,Gulls,Ren,Bea\n3,{answer},Mio,Cleo"
    assert teams(content) == [("aoi", [], ["Alice"]), ("gulls", ["Ren"], ["Bea"]), ("mio", [], ["Cleo"])]
    assert notes(content) == [
        "2: `Aoi` names no team, so their own name was used for one",
        "4: `Mio` names no team, so their own name was used for one",
    ]


def test_a_typed_roster_may_say_none_or_have_a_team_called_solo():
    content = "Team,Player,Unit\nSolo,Aoi,Alice\n-,Ren,Bea\n-,Ren,Cleo"
    assert teams(content) == [("solo", ["Aoi"], ["Alice"]), ("ren", [], ["Bea", "Cleo"])]


def test_none_is_no_team_where_no_player_is_named():
    assert faults_in(parse_roster, "Team,Unit\nGulls,Alice\nnone,Bea") == ["f:3: `team` has no value"]
    assert teams("Team\nGulls\nnone") == [("gulls", [], [])]
    assert notes("Team\nGulls\nnone") == ["3: this answer names no team, player or unit, and was not read"]


def signed_up(*answers):
    rows = (f"9:00,{answer.split(',')[1]}@example.org,{answer}" for answer in answers)
    return "\n".join(("Timestamp,Email,Team,Player", *rows))


def test_a_team_that_may_be_two_is_noted():
    pairs = ("Terns,Aoi", "Terns,Ren", "Gulls,Mio", "Gulls,Sora")
    assert notes(signed_up(*pairs)) == []
    assert notes(signed_up("Terns,Aoi", "TERNS,Ren")) == [
        "3: `TERNS` was read as one team with `Terns` on line 2; if they are two teams, make the names differ"
    ]
    (note,) = notes(signed_up(*pairs, "Terns,Kai"))
    assert note.startswith("2: `Terns` is larger than most teams, and its players (Aoi, Ren, Kai) signed up")


def test_a_team_from_one_sender_is_one():
    assert notes(signed_up("Terns,Aoi", "TERNS,Ren", "Gulls,Mio").replace("Ren@", "Aoi@")) == []
    assert notes("Team,Player\nTerns,Aoi\nTerns,Ren\nGulls,Mio") == []


@pytest.mark.parametrize(
    "headers",
    [
        "Team,Player 1,Player 2,Unit 1,Gear 1,Unit 2,Gear 2",
        "Team,Member 1,Member 2,Unit 1,Gear 1,Unit 2,Gear 2",
        "Team,Member,Member,Unit,Gear,Unit,Gear",
        "Team,Name,Member 2,Unit 1,Gear 1,Unit 2,Gear 2",
        "Team,Captain,Player 2,Player 1's unit,Player 1's gear,Player 2's unit,Player 2's gear",
        "チーム名,代表者,メンバー2,1体目,装備1,2体目,装備2",
        "チーム名,1人目の名前,2人目の名前,1人目のユニット,1人目の装備,2人目のユニット,2人目の装備",
    ],
)
def test_a_row_a_team_gives_its_players_a_unit_each(headers):
    content = f"{headers}\nGulls,Aoi,Ren,Alice,flight,Bea,pistol\nTerns,Mio,なし,Cleo,,Dora,"
    assert fleet(content) == [
        ("Aoi", "Alice", "flight"),
        ("Ren", "Bea", "pistol"),
        ("Mio", "Cleo"),
        ("Mio", "Dora"),
    ]
    assert teams(content) == [
        ("gulls", ["Aoi", "Ren"], ["Alice", "Bea"]),
        ("terns", ["Mio"], ["Cleo", "Dora"]),
    ]


@pytest.mark.parametrize(
    ("headers", "cells", "owners"),
    [
        ("Player 1,Unit 1,Unit 2,Player 2,Unit 3", "Aoi,A,B,Ren,C", ["Aoi", "Aoi", "Ren"]),
        ("Player 1,Player 2,Unit 1,Unit 2,Unit 3", "Aoi,Ren,A,B,C", ["Aoi", "Aoi", "Aoi"]),
        ("Player 1,Player 2,Unit", "Aoi,Ren,A", ["Aoi"]),
    ],
)
def test_whose_each_unit_is_follows_from_the_columns_and_is_noted(headers, cells, owners):
    content = f"{MICROSOFT[0]},Team,{headers}\n1,,,,Sato,,Gulls,{cells}"
    assert [player for player, _ in fleet(content)] == owners
    assert teams(content)[0][1] == ["Aoi", "Ren"]
    assert sum("was read as the unit of" in note.message.en for note in roster(content).notes) == len(owners)


def test_a_row_of_players_may_name_no_team_or_one_name_twice():
    content = "Timestamp,Team,Player 1,Player 2\n1,,Aoi,Ren\n2,Terns,Yuki,Yuki"
    assert teams(content) == [("aoi", ["Aoi", "Ren"], []), ("terns", ["Yuki"], [])]
    assert [note.split(",")[0] for note in notes(content)] == [
        "2: `Aoi` names no team",
        "3: `Yuki` is named twice on this row",
    ]


def test_a_row_of_players_needs_a_team_column():
    (fault,) = faults_in(parse_roster, "Timestamp,Player 1,Player 2\n9:00,Aoi,Ren")
    assert fault.startswith("f:1: `Player 2` names another player on the same row; add a `team` column")


def test_a_roster_that_also_lists_team_mates_still_has_a_row_a_unit():
    content = "Team,Player,Member 2,Unit\nGulls,Aoi,Ren,Alice\nGulls,Ren,Aoi,Bea"
    assert fleet(content) == [("Aoi", "Alice"), ("Ren", "Bea")]
