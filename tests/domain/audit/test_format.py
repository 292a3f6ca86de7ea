import hashlib
import hmac
import json

import pytest

from domain.audit.verify import verify
from domain.record.lines import Unreadable
from tests.support.forgery import first, opened, rehashed


def lines_of(table):
    return [recorded.line for recorded in table.record]


def test_lines_and_hashes_are_those_of_an_independent_rfc_8785_writer(finished):
    assert rehashed(opened(lines_of(finished))) == lines_of(finished)


def test_server_dice_follow_the_published_formula(finished):
    events = opened(lines_of(finished))
    seed = bytes.fromhex(first(events, "dice_revealed")["data"]["seed"])
    faces = [face for event in events if event["type"] == "dice_rolled" for face in event["data"]["faces"]]

    def die(number):
        message = f"{'a' * 16}:{'b' * 16}:{number}".encode()
        return 1 + int(hmac.new(seed, message, "sha256").hexdigest(), 16) % 6

    assert hashlib.sha256(seed).hexdigest() == first(events, "dice_committed")["data"]["commitment"]
    assert len(faces) >= 6
    assert faces == [die(number) for number in range(len(faces))]


def test_the_same_json_spelt_another_way_still_verifies(finished):
    respelt = [json.dumps(dict(reversed(event.items()))).encode() for event in opened(lines_of(finished))]
    report = verify(respelt)
    assert report.is_consistent
    assert [recorded.line for recorded in report.events] == lines_of(finished)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (b'"seq":2,', b'"seq":2,"seq":2,', "repeated"),
        (b'"seq":2,', b'"seq":2.0,', "whole number"),
        (b'"seq":2,', b'"seq":9007199254740992,', r"2\^53"),
        (b'"seq":2,', b'"seq":true,', "not an event"),
        (b'"seq":2,', b'"seq":2,"note":1,', "not an event"),
        (b'"commitment"', '"約束"'.encode(), "not ASCII"),
        (b'"system"', b'"\xff"', "line 2"),
        (b'"system"', b"[" * 100_000, "line 2"),
        (b"}", b"", "line 2"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_line_outside_the_format_is_unreadable(finished, old, new, why):
    lines = lines_of(finished)
    lines[1] = lines[1].replace(old, new)
    with pytest.raises(Unreadable, match=why):
        verify(lines)


def test_an_unknown_format_or_event_type_is_unreadable(finished):
    events = opened(lines_of(finished))
    events[3]["type"] = "kraken_released"
    with pytest.raises(Unreadable, match="kraken_released"):
        verify(rehashed(events))
    events[0]["data"]["format"] = 2
    with pytest.raises(Unreadable, match="format 2"):
        verify(rehashed(events))
    with pytest.raises(Unreadable, match="no events"):
        verify([])


def test_an_unknown_rules_version_replays_and_is_reported_as_not_audited(finished):
    events = opened(lines_of(finished))
    events[0]["data"]["rules"] = 999
    report = verify(rehashed(events))

    assert report.match.game == finished.game
    assert report.findings[-1].note == "result_unaudited"
    assert [(f.status, f.note) for f in report.findings if f.aspect == "rules"] == [
        ("unchecked", "unknown_rules")
    ]


def test_a_record_from_before_a_house_number_existed_still_verifies(finished):
    events = opened(lines_of(finished))
    del events[0]["data"]["setup"]["house"]["rally"]
    assert verify(rehashed(events)).is_consistent
