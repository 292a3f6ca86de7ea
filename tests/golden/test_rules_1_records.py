"""Short records made by version 0.1.0, which every version must audit in full under version 1 of the rules.

They are never regenerated or edited. These hold what a referee can do:

- `table-rulings-on-server-dice`: disputes, a rewind, a pause, an appointment, time, extensions and results;
- `table-corrections`: every kind of correction;
- `tape-amendments-and-waivers`: amendments, a disputed refusal, an adjudication and a waiver;
- `tape-adopted-on-server-dice`: a match that moved to another server.

`tape-facts-and-counter-fire` is plain play on the tape. Each of the rest is named for a play that version 1
decides in a way that a later version, or an option, may not.
"""

import json
from pathlib import Path

import pytest

from tests.support.audits import assert_fully_audited, created
from tests.support.commands import flattop
from tests.support.sheets import part_of

RECORDS = sorted((Path(__file__).parent / "rules-1").glob("*.jsonl"))
each_record = pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)


def test_no_record_has_been_lost_or_moved_to_other_rules():
    assert [created(path.read_bytes())["rules"] for path in RECORDS] == [1] * 18


@each_record
def test_a_record_is_fully_audited(path):
    assert_fully_audited(path)


@each_record
def test_a_record_replays_to_its_state(path):
    expected = json.loads(path.with_suffix(".state.json").read_bytes())

    state = json.loads(flattop("replay", path, "--json"))

    # A state may gain fields, but none that is here may change.
    assert part_of(state, expected) == expected
