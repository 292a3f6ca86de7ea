"""Parts in a file, as people type them."""

import pytest

from server.files.faults import FileError
from server.files.sheets import play_sheet

SHEET = """setup:
  scenario: hex-skirmish
  dice: table
  first: red
  players: [{id: red, side: red}, {id: blue, side: blue}]
  units:
    - {id: a, player: red, model: lancer, carried_on: {blade: Right-Arm}}
    - id: b
      player: blue
      model: marten
      parts:
        ForeLeft: {armor: 1, protection: 0, core: 7}
        %s: {armor: 2, protection: 0, core: 7}
"""


def played(part):
    return play_sheet((SHEET % part).encode(), "f")


def test_a_part_is_read_in_any_case_and_width():
    lancer, marten = played("ＴＡＩＬ").sheet.setup.units
    assert lancer.carried_on == {"blade": "right_arm"}
    assert {part: sheet.armor for part, sheet in marten.parts.items()} == {"fore_left": 1, "tail": 2}


@pytest.mark.parametrize(
    ("part", "words"), [("tial", "Did you mean “tail”?"), ("fore left", "line 12"), ("尾", "must be an id")]
)
def test_a_part_that_is_wrong_is_refused_on_its_line(part, words):
    with pytest.raises(FileError) as refused:
        played(part)
    [fault] = refused.value.faults
    assert (fault.line, words in fault.message.en) == (13, True)
