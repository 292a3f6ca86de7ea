import io
import re
from pathlib import Path

import duckdb
import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from server.exports import workbooks
from server.exports.tables import COLUMNS
from tests.support.porting import csv_rows, skirmish
from tests.support.tournaments import SCOUT

MANUAL = (Path(__file__).parents[3] / "docs/exports.md").read_text(encoding="utf-8")
FORMULAS = ("=1+1", "+81 90", "-2+3", "@SUM(A1)", " =1+1", "＝1+1")
AWKWARD = ("</script>", '葵, "青"', "007", "<r><t>a</t> & b</r>", "not\uffffXML", "_x0041_")


@pytest.fixture(scope="module")
def match(server):
    return skirmish(server, red="葵")


def table(match, name="events", **params):
    return csv_rows(match.get("export", format="csv", table=name, **params).content)


def sheets(match):
    book = load_workbook(io.BytesIO(match.get("export", format="xlsx").content))
    return {sheet.title: list(sheet.rows) for sheet in book}


def picked(row, *columns):
    return tuple(row[column] for column in columns)


def test_a_csv_has_a_row_for_each_event_and_a_mark_that_tells_excel_its_encoding(match):
    answer = match.get("export", format="csv", lang="ja")
    assert answer.content.startswith(b"\xef\xbb\xbfmatch,seq,")
    assert answer.headers["content-disposition"] == f'attachment; filename="{match.id}.events.csv"'
    rows = csv_rows(answer.content)
    assert [(int(row["seq"]), row["type"]) for row in rows] == [(e["seq"], e["type"]) for e in match.events()]
    assert next(row["narration"] for row in rows if row["type"] == "attack_made").startswith("葵は")


def test_an_events_row_says_who_did_what_to_whom_and_whether_it_stands(match):
    rows = table(match)
    shots = [row for row in rows if row["type"] == "dice_rolled" and row["rule"] == "attack.roll"]
    columns = ("turn", "phase", "side", "unit", "target", "gear", "faces", "success", "voided")
    assert [picked(shot, *columns) for shot in shots] == [
        ("1", "action", "red", "a", "b", "beam", "6 5", "FALSE", "TRUE"),
        ("1", "action", "red", "a", "b", "beam", "2 2", "TRUE", "FALSE"),
    ]
    # Power 7, and the margin by which 2+2 came under the target, against no protection.
    [harm] = (row for row in rows if row["damage"])
    due = 7 + int(shots[1]["target_number"]) - 4
    assert picked(harm, "unit_name", "target_name", "damage") == ("葵", "Ren", str(due))


def test_a_correction_or_a_latecomer_is_listed_under_its_unit(server):
    match = skirmish(server)
    late = {"type": "add_unit", "unit": SCOUT | {"id": "late", "player": "ren"}}
    match.rule(rewind_to=3, corrections=[late, {"type": "withdraw_unit", "unit": "a"}])
    rows = csv_rows(match.get("export", format="csv").content)
    listed = [(row["type"], row["unit"]) for row in rows if row["type"] in ("corrected", "unit_joined")]
    assert listed == [("corrected", "late"), ("unit_joined", "late"), ("corrected", "a")]


def test_rolls_are_all_listed_but_totals_leave_out_what_was_voided(match):
    assert [picked(row, "unit", "total", "voided") for row in table(match, "rolls")] == [
        ("a", "11", "TRUE"),
        ("a", "4", "FALSE"),
        ("b", "11", "FALSE"),
        ("a", "7", "FALSE"),
        ("b", "11", "FALSE"),
    ]
    a, b = table(match, "units")
    columns = ("attacks", "hits", "knockouts", "checks", "checks_passed", "out")
    assert picked(a, *columns) == ("1", "1", "1", "1", "1", "FALSE")
    assert picked(b, *columns) == ("0", "0", "0", "2", "0", "TRUE")
    assert a["damage_dealt"] == b["damage_taken"] != "0"
    [shot] = table(match, "shots")
    assert picked(shot, "attacker_name", "result", "damage") == ("葵", "hit", a["damage_dealt"])


def test_the_result_is_one_row(match):
    [result] = table(match, "results")
    columns = ("red", "blue", "winner", "red_kills", "blue_kills", "disputes", "open_disputes", "rulings")
    assert picked(result, *columns) == ("葵", "Ren", "red", "1", "0", "1", "0", "1")


def test_a_workbook_holds_the_same_tables_with_numbers_as_numbers(match):
    book = sheets(match)
    assert list(book) == ["events", "rolls", "units", "results", "shots", "positions"]
    for name, (header, *rows) in book.items():
        spelt = {"None": "", "True": "TRUE", "False": "FALSE"}
        as_text = [[spelt.get(str(c.value), str(c.value)) for c in row] for row in rows]
        assert [dict(zip((c.value for c in header), row, strict=True)) for row in as_text] == table(
            match, name
        )
    roll = dict(zip((c.value for c in book["rolls"][0]), (c.value for c in book["rolls"][1]), strict=True))
    assert picked(roll, "total", "faces", "voided") == (11, "6 5", True)


def test_a_full_sheet_goes_on_in_another(match, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_ROWS", 4)
    book = sheets(match)
    assert [len(book[name]) for name in ("rolls", "rolls 2")] == [4, 3]


@pytest.mark.parametrize(("formula", "awkward"), list(zip(FORMULAS, AWKWARD, strict=True)))
def test_names_stay_text_in_every_format(server, formula, awkward):
    match = skirmish(server, red=formula, blue=awkward, title=formula)
    assert [row["player_name"] for row in table(match, "units")] == [f"'{formula}", awkward]
    cells = [cell for name in COLUMNS for row in table(match, name) for cell in row.values()]
    texts = [cell for cell in cells if not re.fullmatch(r"-\d+", cell)]  # A coordinate may be negative.
    assert [cell for cell in texts if cell.lstrip().startswith(tuple("=+-@＝"))] == []

    book = sheets(match)
    assert [cell for rows in book.values() for row in rows for cell in row if cell.data_type == "f"] == []
    names = [row[COLUMNS["units"].index("player_name")] for row in book["units"][1:]]
    assert [unescape(cell.value) for cell in names] == [formula, awkward]
    assert names[0].quotePrefix

    assert f"Red: {formula}\nBlue: {awkward}\n" in match.get("export", format="txt").text


def test_a_report_tells_the_match_with_its_disputes_and_rulings(match):
    report = match.get("export", format="txt").text
    story, disputes, rulings = re.split(r"\n(?:Disputes|Rulings)\n", report)
    [ruled] = (event["seq"] for event in match.events() if event["type"] == "ruled")
    assert "Result: Red wins" in story
    assert "(voided) 葵 fires" in story
    assert "The die was cocked." in disputes
    assert f"Upheld at event {ruled}" in disputes
    assert "Roll again." in rulings
    assert "結果：" in match.get("export", format="txt", lang="ja").text


def test_what_a_player_typed_cannot_pass_for_a_line_of_the_report(match):
    assert not re.search(r"^\s*99", match.get("export", format="txt").text, re.MULTILINE)


@pytest.mark.parametrize("name", COLUMNS)
def test_the_manual_lists_every_column_in_order(name):
    section = MANUAL.split(f"\n### `{name}`\n")[1].split("\n#")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert tuple(column for cell in cells for column in re.findall(r"`(\w+)`", cell)) == COLUMNS[name]


def test_the_manuals_query_runs_and_duckdb_finds_the_types(match, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("rolls.csv").write_bytes(match.get("export", format="csv", table="rolls").content)
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert "attack.roll" in capsys.readouterr().out
    query = "SELECT unit_name, total, success FROM 'rolls.csv' WHERE NOT voided LIMIT 1"
    assert duckdb.sql(query).fetchall() == [("葵", 4, True)]
