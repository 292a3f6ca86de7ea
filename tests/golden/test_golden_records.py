"""A finished record of each scenario, which every version must replay and verify.

These files are never regenerated or edited. If a change breaks them, it breaks the records that people have
kept, and it is the change that must give way. A new format or rules version adds records beside them.
"""

import json
from pathlib import Path

import msgspec
import pytest

from domain.audit.verify import verify
from domain.model.setup.scenario import ScenarioId
from domain.model.state import snapshot
from domain.projection import project
from domain.record.findings import Aspect, Status
from domain.record.lines import read_line
from tests.support.sheets import part_of

RECORDS = sorted(Path(__file__).parent.glob("*.jsonl"))
each_record = pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)


def replayed(path):
    return project(read_line(line) for line in path.read_bytes().splitlines())


def test_every_scenario_has_a_finished_record():
    matches = [replayed(path) for path in RECORDS]

    assert {match.setup.scenario for match in matches if match.game.result} == set(ScenarioId)


@each_record
def test_a_golden_record_replays_to_its_state(path):
    expected = json.loads(path.with_suffix(".state.json").read_bytes())

    state = json.loads(msgspec.json.encode(snapshot(replayed(path))))

    # A state may gain fields, but none that is here may change.
    assert part_of(state, expected) == expected


@each_record
def test_a_golden_record_verifies(path):
    report = verify(path.read_bytes().splitlines())

    assert report.failures == []
    verified = {finding.aspect for finding in report.findings if finding.status is Status.VERIFIED}
    assert verified >= {Aspect.CHAIN, Aspect.DICE, Aspect.RULES}
