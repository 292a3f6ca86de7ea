import pytest

from tests.support.table import HEXES, Table, blue, red

AWKWARD_TITLE = '決勝 "🚢" \\ \u2028 </script>'


def _fought(**fields):
    table = Table(HEXES, red("a", (0, 0)), blue("b", (2, 0)), title=AWKWARD_TITLE, **fields)
    if fields["dice"] == "server":
        table.declare("ready", side="red", nonce="a" * 16).declare("ready", side="blue", nonce="b" * 16)
    for _ in range(3):
        # Needs 10; with real dice it hits the torso for 5, and then misses.
        hit = [] if fields["dice"] == "server" else [4, 5, 6, 6, 3, 4] if table.game.turn == 1 else [6, 6]
        table.wait(1).skip_to("red", "action").declare("attack", unit="a", weapon="gun", target="b", dice=hit)
        table.end_turn()
    table.dispute(seq=2).ruling(dispute=table.match.seq, reason="Line one\nand\ttwo")
    return table


@pytest.fixture
def in_progress():
    """A match on server dice, with its seed still secret."""
    return _fought(dice="server")


@pytest.fixture
def finished(in_progress):
    return in_progress.declare("concede", side="blue")


@pytest.fixture
def on_real_dice():
    return _fought(dice="table").declare("concede", side="blue")
