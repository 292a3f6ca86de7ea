import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from domain.audit.verify import verify
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.setup.resolve import resolve
from server.bots import simulation
from server.bots.series import bot_matches
from server.cli.main import main
from server.command_error import CommandError
from tests.support.commands import flattop
from tests.support.porting import unzipped
from tests.support.waiting import eventually, has_ended

pytestmark = pytest.mark.slow

DUEL = """
scenario: hex-skirmish
dice: table
players: [{id: aoi, side: red}, {id: ren, side: blue}]
units: [{id: a, player: aoi, model: marten}, {id: b, player: ren, model: ibex}]
"""


def simulated(path, *flags):
    assert main(["simulate", *flags, "--out", str(path)]) == 0
    return path.read_bytes()


def test_simulate_writes_a_finished_carrier_battle_that_verifies(tmp_path):
    report = verify(simulated(tmp_path / "match.jsonl", "--seed", "7").splitlines())

    assert report.is_consistent
    assert report.match.setup.scenario == "carrier-battle"
    assert report.match.game.result is not None


def test_the_seed_that_simulate_prints_gives_the_same_record_again(tmp_path, capsys):
    first = simulated(tmp_path / "first.jsonl", "--scenario", "hex-skirmish")
    printed = capsys.readouterr()
    seed = printed.err.partition(", seed ")[2].partition(",")[0]

    assert printed.out == ""
    assert simulated(tmp_path / "again.jsonl", "--scenario", "hex-skirmish", "--seed", seed) == first


def test_an_unknown_scenario_is_refused_with_the_choices(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "--scenario", "chess", "--out", str(tmp_path / "match.jsonl")])

    assert "doll-carrier-battle" in capsys.readouterr().err


def test_a_file_that_cannot_be_written_gets_one_line(tmp_path, capsys):
    out = tmp_path / "absent" / "match.jsonl"

    assert main(["simulate", "--scenario", "hex-skirmish", "--out", str(out)]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert str(out) in line


def own_setup(folder, more=""):
    (folder / "duel.yaml").write_text(DUEL + more)
    return "--setup", str(folder / "duel.yaml")


def test_an_archive_holds_the_records_of_one_seed_after_another_and_verifies(tmp_path):
    setup = own_setup(tmp_path)
    archive = simulated(tmp_path / "many.zip", *setup, "--count", "3", "--seed", "5")

    alone = [simulated(tmp_path / "one.jsonl", *setup, "--seed", seed) for seed in "567"]
    assert list(unzipped(archive).values()) == alone
    match = verify(alone[0].splitlines()).match
    assert list(match.game.units) == ["a", "b"]
    assert match.setup.private, "or importing it would put the bots' results on aoi's and ren's pages"
    flattop("verify", tmp_path / "many.zip")


@pytest.mark.parametrize(
    ("more", "flags", "told"),
    [
        ("board: tape", (), "take `board: tape` out"),
        ("turn_limt: 3", (), "duel.yaml:6"),
        ("turn_limit: 900", (), "give the set-up a `turn_limit`"),
        ("", ("--count", "2"), "kept.zip"),
    ],
)
def test_what_bots_cannot_play_is_explained_and_replaces_nothing(
    tmp_path, capsys, monkeypatch, more, flags, told
):
    monkeypatch.setattr(simulation, "MOST_TURNS", 0)
    out = tmp_path / "kept.jsonl"
    out.write_text("kept")

    assert main(["simulate", *own_setup(tmp_path, more), *flags, "--out", str(out)]) == 2
    assert told in capsys.readouterr().err
    assert (out.read_text(), len(list(tmp_path.iterdir()))) == ("kept", 2)


def test_a_process_that_dies_ends_the_run_with_an_error():
    others = set(multiprocessing.active_children())
    with closing(bot_matches(resolve(SetupSheet(scenario=ScenarioId.HEX_SKIRMISH)), range(999))) as matches:
        next(matches)
        players = set(multiprocessing.active_children()) - others
        next(iter(players)).kill()
        with pytest.raises(CommandError, match="was ended"):
            list(matches)
    assert not any(process.is_alive() for process in players)


def test_a_scenario_can_be_tried_with_nothing_but_spreadsheets(tmp_path):
    roster, catalogue = tmp_path / "roster.csv", tmp_path / "weapons.csv"
    roster.write_text("player,side,unit,gear\nAoi,red,Alice,Mop\nRen,blue,Cleo,Mop")
    catalogue.write_text("weapon,rating,traits\nMop,4,melee")
    flags = ("--scenario", "doll-hex-skirmish", "--roster", str(roster), "--catalogue", str(catalogue))

    match = verify(simulated(tmp_path / "match.jsonl", *flags, "--seed", "1").splitlines()).match
    assert list(match.game.units["alice"].weapons) == ["mop"]


def test_a_score_sheet_from_the_tape_board_plays_once_its_board_is_taken_out(tmp_path):
    sheet = (Path(__file__).parents[3] / "examples/tape-evening.yaml").read_text("utf-8")
    (tmp_path / "sheet.yaml").write_text(sheet.replace("board: tape", ""), "utf-8")

    record = simulated(tmp_path / "match.jsonl", "--setup", str(tmp_path / "sheet.yaml"), "--seed", "1")
    assert verify(record.splitlines()).match.game.result is not None


@pytest.mark.parametrize(("send", "sent"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_ctrl_c_or_kill_leaves_no_file_no_process_and_no_traceback(tmp_path, send, sent):
    command = [sys.executable, "-m", "server", "simulate", "--count", "999", "--out", tmp_path / "many.zip"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as running:
        assert running.stderr.readline().startswith("Played")
        children = running.children()
        send(running.pid, sent)
        assert "Traceback" not in running.stderr.read()
        assert running.wait() == 130

    eventually(lambda: children and all(map(has_ended, children)))
    assert list(tmp_path.iterdir()) == []
