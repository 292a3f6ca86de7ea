import pytest

from domain.audit.verify import verify
from server.cli.main import main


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
