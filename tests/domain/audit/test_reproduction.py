"""The short way through a record must never give a verdict that the long way wouldn't."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.audit import verify as verifying
from domain.audit.reproduction import reproduce
from domain.record.lines import Unreadable
from tests.support.forgery import first, opened, rehashed


def lines_of(table):
    return [recorded.line for recorded in table.record]


def verdict(lines):
    try:
        report = verifying.verify(lines)
    except Unreadable as error:
        return str(error)
    return report.findings, report.events, report.match and report.match.hash


def assert_either_way_agrees(lines):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(verifying, "reproduce", lambda _: None)
        long_way = verdict(lines)
    assert verdict(lines) == long_way


def test_a_sound_record_takes_the_short_way(finished):
    assert reproduce(lines_of(finished)).record == finished.record
    assert_either_way_agrees(lines_of(finished))


@settings(max_examples=150, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_changed_byte_gets_the_same_verdict(finished, data):
    lines = lines_of(finished)
    index = data.draw(st.integers(0, len(lines) - 1))
    at = data.draw(st.integers(0, len(lines[index])))
    put = data.draw(st.sampled_from([b"", b" ", b"0", b"9" * 17, b"\xff", b".5", b'"x":1,']))
    lines[index] = lines[index][:at] + put + lines[index][at + data.draw(st.integers(0, 1)) :]
    assert_either_way_agrees(lines)


@pytest.mark.parametrize("at", ["2999-01-01T00:00:00Z", "2999-02-30T00:00:00.000Z", "tomorrow"])
def test_a_whole_commit_at_a_time_that_is_no_time_is_not_reproduced(finished, at):
    events = opened(lines_of(finished))
    for event in events[first(events, "disputed")["seq"] - 1 :]:
        event["at"] = at
    assert reproduce(rehashed(events)) is None


def test_a_first_event_that_does_not_give_its_hash_is_not_reproduced(finished):
    lines = lines_of(finished)
    assert reproduce([lines[0].replace(b"</script>", b""), *lines[1:]]) is None
