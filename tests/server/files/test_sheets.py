import json
import re

import msgspec
import pytest

from domain.model.declarations import Declaration
from domain.model.setup.sheet import SetupSheet
from server.files.faults import FileError
from server.files.sheets import play_sheet, stated_setup
from tests.support.saving import faults_in, however_saved
from tests.support.sheets import EXAMPLES, sheet

DUEL = (EXAMPLES / "hex-duel.yaml").read_text("utf-8")
DUEL_JSON = json.dumps(sheet("hex-duel"), indent="\t", ensure_ascii=False)
CLEAN = (
    msgspec.convert(sheet("hex-duel")["setup"], SetupSheet),
    msgspec.convert(sheet("hex-duel")["declarations"], list[Declaration]),
)
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
DICE = "dice: [2, 3, 2, 3, 3, 4]"


def read(content):
    played = play_sheet(content.encode() if isinstance(content, str) else content, "f").sheet
    return played.setup, [entry.command for entry in played.entries]


def edited(old, new):
    assert old in DUEL
    return DUEL.replace(old, new, 1)


def line_of(text):
    return DUEL[: DUEL.index(text)].count("\n") + 1


@however_saved
@pytest.mark.parametrize("text", [DUEL, DUEL_JSON], ids=["yaml", "json"])
def test_a_sheet_reads_the_same_however_it_was_saved(text, save):
    assert read(save(text)) == CLEAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            (DICE, f"dice: {typed}")
            for typed in ("2,3,2,3,3,4", "2 3 2 3 3 4", '"2, 3 2,3  3 4"', "[2 3, 2 3, 3 4]")
        ),
        (DICE, "dice: ２、３、２　３，３ ４"),
        ("setup:", "SETUP :"),
        ("turn_limit: 10", "Turn Limit: 10.0"),
        ("turn_limit: 10", "' turn-limit ': '10'"),
        ("turn_limit: 10", "turn_limit: 010"),
        ("first: red", "first: 赤"),
        ("first: red", "first: ＲＥＤ"),
        ("first: red", "first: red\n  referees:"),
        ("at: [-4, 0]", "at: [−４, ０]"),
        ("type: end_phase", "Type: End Phase"),
        ("unit: wolf, weapon: cannon", "unit: Wolf, weapon: CANNON"),
        (
            "fore_left: {armor: 4, protection: 1, core: 9}",
            "fore_left: {<<: {armor: 9, protection: 1}, armor: 4, core: 9}",
        ),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_typed(old, new):
    assert read(edited(old, new)) == CLEAN


def test_every_digit_may_be_full_width():
    assert read(DUEL.translate(FULL_WIDTH)) == CLEAN


def test_json_keys_may_have_any_case_and_stray_spaces():
    assert read(re.sub(r'"(\w+)":', lambda key: f'" {key[1].upper()} ":', DUEL_JSON)) == CLEAN


def test_an_alias_repeats_its_anchor():
    leg = "{armor: 4, protection: 1, core: 9}"
    assert read(DUEL.replace(leg, "*leg").replace("*leg", f"&leg {leg}", 1)) == CLEAN


@pytest.mark.parametrize(
    "name", ["no", "007", "1e3", "1.50", "0x1F", "12:30", "2025-01-02", "True", "ＡＢＣ１", "=1+1"]
)
def test_a_name_stays_as_typed(name):
    setup, _ = read(f"title: {name}\nreferees:\n- id: no\n  name: {name}")
    assert (setup.title, setup.referees[0].id, setup.referees[0].name) == (name, "no", name)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("title: Final # of the cup", "Final"),
        ('title: "Match #3" #1', "Match #3"),
        ("title: Match#3\nturn_limit: 3 #short", "Match#3"),
        ("{title: Tables 1, 2,3}", "Tables 1, 2,3"),
    ],
)
def test_a_plain_comment_is_left_out_and_the_text_is_kept_whole(typed, title):
    assert read(typed)[0].title == title


@pytest.mark.parametrize("text", ["title：決勝", "setup:\n\u3000title: 決勝"])
def test_a_full_width_colon_or_indent_is_pointed_out(text):
    assert "must be plain, half-width ones" in faults_in(play_sheet, text)[-1]


def test_a_json_number_or_escape_stays_as_typed_in_a_name():
    assert read('{"title": 1e3}')[0].title == "1e3"
    assert read(json.dumps({"title": 'a/"😀"\\'}))[0].title == 'a/"😀"\\'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turn_limit", "turn_limt", "`turn_limt` is not a key here; did you mean `turn_limit`?"),
        ("declarations:", "declaration:", "`declaration` is not a key here; did you mean `declarations`?"),
        ("weapon: cannon", "wepon: cannon", "`wepon` is not a key here; did you mean `weapon`?"),
        ("type: move", "tpye: move", "`tpye` is not a key here; did you mean `type`?"),
        ("type: attack", "type: atack", "`type` can't be `atack`; did you mean `attack`?"),
        ("turn_limit: 10", "First: blue", "`first` is given twice, first on line 6"),
        ("first: red", "first: yellow", "`first` can't be `yellow`; choose from red, blue"),
        ("turn_limit: 10", "turn_limit: 1.000", "`turn_limit` must be a whole number, not `1.000`"),
        ("facing: 180", "facing: 360", "`facing` must be from 0 to 359, not 360"),
        ("at: [-4, 0]", "at: [-4]", "`at` takes 2 values, not 1"),
        (DICE, "dice: [2, 7]", "a die shows 1 to 6, not 7"),
        (DICE, "dice: 34", "a die shows 1 to 6, not 34; did you mean `3, 4`?"),
        (", weapon: cannon", "", "`weapon` is missing"),
        ("weapon: cannon", "weapon: ", "`weapon` has no value"),
        ("name: 葵", "name: Ito, Aoi", "`Aoi` is not a key; put a space after a colon, and quotes around"),
        ("unit: wolf", "unit:wolf", "`unit:wolf` is not a key; put a space after a colon"),
        ("title: Wolf", "title: !Wolf", "`!Wolf` is read as a YAML tag; put it in quotes"),
        ("title: Wolf", "title: !!Wolf", "`!!Wolf` is read as a YAML tag"),
        ("title: Wolf", "title: &Wolf", "`&Wolf` is read as a YAML anchor"),
        ("title: Wolf against Horn", "title: 決勝 #3", "`#3` is read as a comment; put quotes around"),
        ("title: Wolf against Horn", "title: Match # 3", "`# 3` is read as a comment"),
        ("title: Wolf against Horn", "title: #1 Cup", "`#1 Cup` is read as a comment"),
        ("title: Wolf", "title: Final: Wolf", "needs quotes"),
        ("title: Wolf", "title: [Final] Wolf", "needs quotes"),
        ("{type: end_phase}", "end_phase", "an entry must hold keys and values"),
        ("{type: end_phase}", "{type: end_phase, by: aoii}", "Did you mean `aoi`?"),
        (
            "title: Wolf against Horn",
            'title: "\\e[2J"',
            "`title` can't hold a line break or a control character",
        ),
        ("  title", "\ttitle", "indent with spaces, not tabs"),
        ("player: ren", "player: renn", "ren"),
        ("target: horn", "target: hron", "Did you mean `horn`?"),
        ("weapon: cannon", "weapon: canon", "Did you mean `cannon`?"),
        ("target: horn", "target: wolf", "[attack.enemy]"),
        (DICE, "dice: [2, 3]", "[dice.needed]"),
    ],
)
def test_a_fault_is_given_with_its_line_its_cause_and_any_likely_fix(old, new, message):
    fault = faults_in(play_sheet, edited(old, new))[-1]
    assert fault.startswith(f"f:{line_of(old)}: ")
    assert message in fault


def test_a_map_drawn_as_a_block_of_text_is_told_how_to_keep_its_shape():
    text = "scenario: hex-skirmish\nterrain:\n  map: |\n     . .\n    . F .\n     . .\n"
    assert faults_in(play_sheet, text)[0].endswith("write `|2` for `|`")
    assert stated_setup(text.replace("|", "|2").encode(), "f")["terrain"]


def test_a_tables_rolls_may_be_spans_but_dice_may_not():
    rows = "{rolls: 1-2, outcome: fall}, {rolls: [3, ４～６], outcome: stun}"
    stated = stated_setup(f"tables: {{critical: [{rows}]}}".encode(), "f")
    assert [list(row["rolls"]) for row in stated["tables"]["critical"]] == [[1, 2], [3, 4, 5, 6]]
    assert "not `3-4`" in faults_in(play_sheet, edited(DICE, "dice: 3-4"))[0]


def test_all_faults_are_given_together_in_order():
    text = edited("first: red", "first: rde").replace("[1, 1, 1, 1]", "[0, 1, 1, 8]")
    places = [fault.split(": ")[0] for fault in faults_in(play_sheet, text)]
    assert places == [f"f:{line_of(at)}" for at in ("first: red", "[1, 1, 1, 1]", "[1, 1, 1, 1]")]


def test_json_faults_have_lines_too():
    assert faults_in(play_sheet, '{\n"title": "a",\n"title": "b"}') == [
        "f:3: `title` is given twice, first on line 2"
    ]
    assert faults_in(play_sheet, '{\n"title": "a"\n"first": "red"}') == [
        "f:3: this is not valid JSON: Expecting ',' delimiter"
    ]
    assert "control character" in faults_in(play_sheet, '{"title": "\\ud83d"}')[0]


def test_faults_can_be_told_in_japanese():
    with pytest.raises(FileError) as caught:
        read(edited(DICE, "dice: 7"))
    assert caught.value.told("ja") == f"f:{line_of(DICE)}: ダイスの目は 1 から 6 までです（7 は使えません）"


def test_forgetting_to_say_that_the_dice_were_real_is_pointed_out():
    (fault,) = faults_in(play_sheet, edited("  dice: table\n", ""))
    assert fault.endswith("add `dice: table` to the set-up.")


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "the file is empty"),
        ("- a list", "this is not a score sheet"),
        ("title: a\n---\ntitle: b", "a second document starts here"),
        ("#" * (2 * 1024 * 1024 + 1), "larger than the limit of 2 MB"),
        ("[" * 100_000, "nested more than 32 deep"),
        ("[" * 40 + "]" * 40, "nested more than 32 deep"),
        (LAUGHS, "more than 200000 values"),
        ("a: &a [*a]", "`*a` repeats no `&a` above it"),
        ('{"turn_limit": ' + "9" * 5000 + "}", "must be a whole number"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_sheet_or_past_a_limit_is_refused(text, message):
    (fault,) = faults_in(play_sheet, text)
    assert message in fault


def test_a_map_may_be_a_list_of_rows_or_one_block_of_text():
    def with_map(text):
        return edited("  dice: table\n", f"  dice: table\n  terrain:\n    map:{text}\n")

    for text in ("\n    -  F .\n    - . . .\n    -  . H", " |\n      F .\n      . . .\n\n      . H"):
        assert read(with_map(text))[0].terrain.map == ("F .", ". . .", ". H")
    ragged = with_map(" |\n      F .\n      . . . .\n      . H")
    with pytest.raises(FileError) as refused:
        read(ragged)
    assert [fault.line for fault in refused.value.faults] == [line_of("  dice: table") + 4]
