import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.client import PATIENCE_S
from tests.support.commands import flattop
from tests.support.sheets import EXAMPLES
from tests.support.table import HEXES, blue, red, setup_sheet


@contextmanager
def bot(match, by, folder):
    command = [sys.executable, EXAMPLES / "bot.py", match.client.url, match.id, match.tokens[by]]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as running:
        try:
            yield running
        finally:
            running.kill()


@pytest.mark.parametrize("dice", ["joint", "server"])
def test_two_of_the_example_bot_play_to_a_result_that_verifies_under_their_keys(server, tmp_path, dice):
    sheet = setup_sheet(HEXES, red("a", (0, 0)), blue("b", (2, 0)), dice=dice, first=None, turn_limit=3)
    match = server.create(sheet)
    with bot(match, "red-1", tmp_path) as one, bot(match, "blue-1", tmp_path) as other:
        said = [each.communicate(timeout=PATIENCE_S)[0].splitlines() for each in (one, other)]

    assert (one.returncode, other.returncode) == (0, 0), said
    assert said[0][1] == said[1][1] == f"The winner: {match.state()['result']['winner'] or 'nobody'}"
    assert "attack_made" in [event["type"] for event in match.events()]
    (tmp_path / "match.jsonl").write_bytes(match.get("export").content)
    signers = [word for lines in said for word in lines[0].split()]
    signers += [f"--receipt={path}" for path in tmp_path.glob("receipts-*")]
    report = flattop("verify", tmp_path / "match.jsonl", "--key", server.get("/key").json()["key"], *signers)
    assert report.endswith("every check was made.\n")
    assert "The history agrees with your receipts" in report
