import json
import os
import subprocess
import sys

import pytest

from server.cli.main import main
from server.files.records import write_record
from tests.support.table import HEXES, Table, blue, red

ESCAPES = "\x9b2J\u202e"


@pytest.fixture
def table():
    table = Table(HEXES, red("wolf", (0, 0)), blue("horn", (2, 0), name=f"Horn{ESCAPES}"), title="A duel")
    return table.skip_to("red", "action").declare(
        "attack", unit="wolf", weapon="gun", target="horn", dice=[6, 6]
    )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.jsonl"


@pytest.fixture
def replay(table, path, capsys):
    def run(*flags, exit_code=0):
        write_record(path, table.record)
        assert main(["replay", str(path), *flags]) == exit_code
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def test_a_record_is_told_turn_by_turn_without_its_bookkeeping(table, replay):
    table.end_turn()

    lines = replay().splitlines()

    assert [line for line in lines if line[:1].strip()] == ["A duel", "Before play", "Turn 1", "Turn 2"]
    assert any(line.endswith("rolls 6+6 = 12: failure. Wolf misses.") for line in lines)
    assert not any("declares" in line for line in lines)


def test_every_event_can_have_a_numbered_line(table, replay):
    numbered = [int(line.split()[0]) for line in replay("--all").splitlines() if line.startswith(" ")]

    assert numbered == list(range(1, table.match.seq + 1))


def test_it_speaks_japanese_and_bcdice(replay):
    assert "(2D6<=10) ＞ 12[6,6] ＞ 12 ＞ 失敗" in replay("--lang", "ja", "--bcdice")


def test_voided_events_are_marked_from_the_rewind_on(table, replay):
    attacked = table.match.seq
    table.ruling(rewind_to=attacked - len(table.events))

    assert "(voided) Wolf fires" in replay()
    assert "(voided)" not in replay("--at", str(attacked))


def test_the_state_is_printed_as_it_was_after_any_event(table, replay):
    first, last = json.loads(replay("--json", "--at", "1")), json.loads(replay("--json"))

    assert (first["seq"], first["turn"], last["seq"], last["turn"]) == (1, 0, table.match.seq, 1)
    assert last["units"]["horn"]["profile"]["name"] == f"Horn{ESCAPES}"


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_name_cannot_send_the_terminal_an_escape(replay, flags):
    printed = replay(*flags)

    assert "Horn\\u009b2J\\u202e" in printed
    assert not set("\x9b\u202e") & set(printed)


@pytest.mark.parametrize("at", ["0", "-1", "999"])
def test_an_event_that_the_record_lacks_is_refused_with_its_range(table, replay, at):
    assert f"from 1 to {table.match.seq}" in replay("--at", at, exit_code=1)


def test_a_record_that_does_not_begin_a_match_is_unreadable(table, replay):
    del table.record[0]

    assert "the first event is not match_created" in replay(exit_code=2)


def test_japanese_reaches_a_pipe_whatever_the_locale(table, path):
    write_record(path, table.record)
    command = [sys.executable, "-m", "server", "replay", str(path), "--lang", "ja"]

    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})

    assert "命中判定" in done.stdout.decode()
