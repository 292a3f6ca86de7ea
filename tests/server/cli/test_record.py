import json

import pytest

from domain.projection import project
from server.cli.main import main
from server.files.records import read_record
from tests.support.sheets import EXAMPLES, SHEETS, final_state, part_of

SETUP = "setup: {scenario: doll-carrier-battle, board: tape, dice: table, first: red}\n"


def record(sheet, out, *flags):
    return main(["record", str(sheet), "--out", str(out), *map(str, flags)])


def match_in(path):
    return project(read_record(path).decoded()[0])


@pytest.mark.parametrize("name", [*SHEETS, "tape-evening", "river-crossing", "kitchen-skirmish"])
def test_an_example_sheet_gives_its_state_and_verifies(name, tmp_path, capsys):
    out = tmp_path / "match.jsonl"
    flags = ["--catalogue", EXAMPLES / "kitchen-catalogue.xlsx"] if name == "kitchen-skirmish" else []
    assert record(EXAMPLES / f"{name}.yaml", out, *flags) == 0
    assert main(["replay", str(out), "--json"]) == 0
    assert part_of(json.loads(capsys.readouterr().out), final_state(name)) == final_state(name)
    assert main(["verify", str(out)]) == 0


def test_each_recording_is_a_new_match(tmp_path):
    for name in "ab":
        record(EXAMPLES / "hex-duel.yaml", tmp_path / name)
    assert match_in(tmp_path / "a").id != match_in(tmp_path / "b").id


@pytest.mark.parametrize(
    ("language", "cause"), [("en", "a die shows 1 to 6"), ("ja", "ダイスの目は 1 から 6")]
)
def test_a_wrong_sheet_is_explained_and_nothing_is_written(language, cause, tmp_path, capsys):
    sheet = tmp_path / "sheet.yaml"
    sheet.write_text(f"{SETUP}declarations:\n- {{type: end_phase, dice: 7}}")
    assert record(sheet, tmp_path / "out", "--lang", language) == 2
    assert capsys.readouterr().err.startswith(f"flattop: {sheet}:3: {cause}")
    assert list(tmp_path.iterdir()) == [sheet]


def test_the_sheet_is_never_written_over(tmp_path):
    sheet = tmp_path / "sheet.yaml"
    sheet.write_text(SETUP)
    assert record(sheet, sheet) == 1
    assert sheet.read_text() == SETUP


def test_a_roster_supplies_the_units_and_entries_call_them_by_name(tmp_path):
    sheet, out = tmp_path / "sheet.yaml", tmp_path / "out"
    entries = "- {type: end_phase}\n- {type: attack, unit: Bea, weapon: ピストル, target: クレオ, dice: 6}"
    sheet.write_text(f"{SETUP}declarations:\n{entries}", "utf-8")
    assert record(sheet, out, "--roster", EXAMPLES / "roster.csv") == 0
    match = match_in(out)
    assert list(match.game.units) == ["alice", "bea", "kureo", "dora"]
    assert (match.entry.act.unit, match.entry.act.weapon, match.entry.act.target) == (
        "bea",
        "pistol",
        "kureo",
    )


def test_a_rule_that_a_roster_breaks_is_laid_on_its_row(tmp_path, capsys):
    sheet, roster = tmp_path / "sheet.yaml", tmp_path / "roster.csv"
    sheet.write_text(SETUP)
    roster.write_text("player,side,name\nAoi,red,A\nRen,blue,X\nAoi,red,B\nAoi,red,C")
    assert record(sheet, tmp_path / "out", "--roster", roster) == 2
    (fault,) = capsys.readouterr().err.splitlines()
    assert fault.startswith(f"flattop: {roster}:5: ")
    assert fault.endswith("[roster.size]")
