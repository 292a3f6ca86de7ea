import json
from random import Random

import msgspec
import pytest

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.state import snapshot
from domain.projection import apply, begin, project
from domain.projection.voided import voided_spans
from domain.setup.resolve import resolve
from domain.text.narration import Language, Narrator
from server.bots.simulation import simulate
from server.replay.frames import frames
from tests.support.contested import disputed_match, rewound_match
from tests.support.table import DOLLS, Table, blue, red


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def frames_of(record, after=0, language=Language.EN):
    before = project(record[:after]) if after else None
    return list(frames(before, record[after:], Narrator(project(record), language)))


def patched(state, frame):
    for path, value in frame["patch"]:
        if not path:
            state = value
            continue
        holder = state
        for key in path[:-1]:
            holder = holder[key]
        if isinstance(holder, list):
            holder[path[-1] : path[-1] + 1] = [value]
        else:
            holder[path[-1]] = value
    return state | {"seq": frame["seq"], "at": frame["at"]}


def assert_patches_follow_the_projection(record):
    state, match, voided = None, None, [[]]
    for recorded, frame in zip(record, as_json(frames_of(record)), strict=True):
        match = apply(match, recorded) if match else begin(recorded)
        state = patched(state, frame)
        # As bytes, because the order of a side's players says who its captain is.
        assert msgspec.json.encode(state) == msgspec.json.encode(snapshot(match)), recorded.seq
        run = frame.get("voids")
        voided.append([*voided[run[0] - 1], range(*run)] if run else voided[-1])
        assert voided[-1] == voided_spans(match.ledger), recorded.seq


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


def test_patches_follow_disputes_settled_in_any_order_and_rewinds_that_undo_each_other():
    table, random = duel(), Random(1)
    ends = [table.match.seq]
    for _ in range(40):
        ends.append(table.dispute(ends[0]).match.seq)
        settled = {}
        if len(cases := table.match.ledger.open_disputes) > 4:
            settled = {"dispute": random.choice(cases).seq, "verdict": "upheld"}
        ends.append(table.ruling(rewind_to=random.choice(ends[:-1]), **settled).match.seq)
    assert_patches_follow_the_projection(table.record)


@pytest.mark.parametrize("business", [disputed_match, rewound_match])
def test_ten_times_the_referees_business_makes_frames_about_ten_times_the_size(business):
    few, many = (len(msgspec.json.encode(frames_of(business(count)))) for count in (30, 300))
    assert many <= 12 * few


def test_a_rewind_names_what_it_voids_and_a_dispute_within_it_lasts():
    table = duel()
    start = table.match.seq
    table.declare("end_phase").dispute(start + 1).ruling(rewind_to=start)
    by_type = {frame.type: frame for frame in frames_of(table.record)}
    assert by_type["rewound"].voids == (start + 1, by_type["rewound"].seq)
    assert by_type["disputed"].lasting
    assert not by_type["declared"].lasting


def test_frames_are_the_same_wherever_the_feed_is_taken_up():
    table = duel()
    start = table.match.seq
    record = table.end_turn().record
    resumed = frames_of(record, start, Language.JA)
    assert resumed == frames_of(record, 0, Language.JA)[start:]
    assert resumed
