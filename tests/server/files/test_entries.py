import pytest

from domain.audit.verify import verify
from server.files.faults import FileError
from server.files.sheets import play_sheet
from tests.support.saving import faults_in

SETUP = """\
setup:
  {scenario: doll-carrier-battle, board: tape, dice: table, first: red,
   players: [{id: aoi, name: 葵, side: red}, {id: ren, name: 蓮, side: blue}],
   units: [{id: a, name: アリス, player: aoi, level: surface},
           {id: b, name: Twin, player: aoi, level: surface},
           {id: c, name: Twin, player: ren}]}
declarations:
- {type: end_phase, mark: moved}
- {type: fire_missile, unit: アリス, dice: 5, mark: first}
- {type: fire_missile, unit: b, dice: 5, mark: second}
"""
NEXT_LINE = SETUP.count("\n") + 1


def played(*entries):
    result = play_sheet((SETUP + "".join(f"- {entry}\n" for entry in entries)).encode(), "f")
    assert verify([recorded.line for recorded in result.events]).is_consistent
    return result.match


def shots(match):
    return [(entry.act.unit, *entry.act.dice) for entry in match.entries() if entry.act.dice][::-1]


def amend(mark, unit, face, also=""):
    declaration = f"{{type: fire_missile, unit: {unit}, dice: {face}}}"
    return f"{{type: ruling, reason: Typo, amend: {{seq: {mark}, declaration: {declaration}}}{also}}}"


def test_a_mark_follows_its_entry_through_amendments():
    match = played(amend("first", "a", 1), amend("second", "b", 2), amend("First", "a", 3))
    assert shots(match) == [("a", 3), ("b", 2)]


def test_rewinding_to_a_mark_keeps_that_entry():
    assert shots(played("{type: ruling, reason: Redo, rewind_to: first}")) == [("a", 5)]
    assert shots(played("{type: ruling, reason: Redo, rewind_to: moved}")) == []


def test_rewinding_to_an_amended_entry_keeps_the_amendment():
    assert shots(played(amend("first", "a", 1), "{type: ruling, reason: Redo, rewind_to: first}")) == [
        ("a", 1)
    ]


def test_a_ruling_settles_the_dispute_that_it_names():
    dispute = "{type: dispute, by: 蓮, seq: second, reason: Cocked die, mark: protest}"
    (case,) = played(dispute, amend("second", "b", 6, ", dispute: protest")).ledger.disputes
    assert (case.by, case.verdict) == ("ren", "upheld")


def test_entries_are_the_first_referees_unless_they_say_otherwise():
    match = played("{type: end_phase, by: aoi}")
    assert [entry.author for entry in match.entries()] == ["aoi", "referee", "referee", "referee"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (amend("frist", "a", 1), "no earlier entry has `mark: frist`; did you mean `first`?"),
        ("{type: end_phase, mark: first}", "an earlier entry has `mark: first` too"),
        ("{type: end_phase, mark: 12}", "a mark can't be a number, which would be taken for a `seq`"),
        ("{type: rally, unit: twin}", "`twin` is the name of more than one; give one of the ids b, c"),
        (
            "{type: rally, unit: アリサス}",
            "nothing in the match is called `アリサス`; did you mean `アリス`?",
        ),
        ("end_phase", "an entry must hold keys and values, as in `{type: end_phase}`"),
    ],
)
def test_an_entry_that_points_at_nothing_or_at_two_things_is_refused(entry, message):
    assert faults_in(play_sheet, f"{SETUP}- {entry}") == [f"f:{NEXT_LINE}: {message}"]


def test_a_sheet_on_server_dice_reveals_its_seed_at_the_end():
    ready = "".join(f"- {{type: ready, side: {side}, nonce: {'0' * 16}}}\n" for side in ("red", "blue"))
    result = play_sheet(f"setup: {{}}\ndeclarations:\n{ready}- {{type: concede, side: red}}".encode(), "f")
    assert "dice_revealed" in [recorded.type for recorded in result.events]
    assert verify([recorded.line for recorded in result.events]).is_consistent


@pytest.mark.parametrize("safeguard", ["dice: joint", "signatures: required"])
def test_a_sheet_that_would_have_to_sign_is_refused_at_its_first_entry(safeguard):
    sheet = f"setup: {{{safeguard}}}\ndeclarations:\n- {{type: end_phase}}\n- {{type: end_phase}}"
    with pytest.raises(FileError) as refused:
        play_sheet(sheet.encode(), "f")
    assert [fault.line for fault in refused.value.faults] == [3]
    assert "a score sheet can't sign its entries" in str(refused.value)
