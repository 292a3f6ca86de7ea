import json

import msgspec
import pytest

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.state import snapshot
from domain.projection import apply, begin, project
from domain.setup.resolve import resolve
from domain.text.narration import Language
from server.bots.simulation import simulate
from server.replay.frames import frames
from tests.support.table import DOLLS, Table, blue, red


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def patched(state, frame):
    for path, value in frame["patch"]:
        if not path:
            state = value
            continue
        holder = state
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
    return state | {"seq": frame["seq"], "at": frame["at"]}


def assert_patches_follow_the_projection(record):
    state = match = None
    for recorded, frame in zip(record, as_json(frames(None, record, Language.EN)), strict=True):
        match = apply(match, recorded) if match else begin(recorded)
        state = patched(state, frame)
        # As bytes, because the order of a side's players says who its captain is.
        assert msgspec.json.encode(state) == msgspec.json.encode(snapshot(match)), recorded.seq


def duel():
    return Table(DOLLS, red("a", (2000, 300)), blue("b", (2600, 300)), blue("c", (2900, 300)))


@pytest.mark.parametrize("scenario", ScenarioId)
def test_patches_give_the_projected_state_after_every_event_of_a_match(scenario):
    commits = simulate(resolve(SetupSheet(scenario=scenario)), seed=1)
    assert_patches_follow_the_projection([recorded for commit in commits for recorded in commit.events])


def test_patches_follow_a_withdrawal_and_the_rewind_that_undoes_it():
    table = duel()
    start = table.match.seq
    table.correct("withdraw_unit", unit="b").ruling(rewind_to=start)
    assert_patches_follow_the_projection(table.record)


def test_a_rewind_names_what_it_voids_and_a_dispute_within_it_lasts():
    table = duel()
    start = table.match.seq
    table.declare("end_phase").dispute(start + 1).ruling(rewind_to=start)
    by_type = {frame.type: frame for frame in frames(None, table.record, Language.EN)}
    assert by_type["rewound"].voids == [(start + 1, by_type["rewound"].seq)]
    assert by_type["disputed"].lasting
    assert not by_type["declared"].lasting


def test_frames_are_the_same_wherever_the_feed_is_taken_up():
    table = duel()
    start = table.match.seq
    record = table.end_turn().record
    resumed = frames(project(record[:start]), record[start:], Language.JA)
    assert resumed == frames(None, record, Language.JA)[start:]
    assert resumed
