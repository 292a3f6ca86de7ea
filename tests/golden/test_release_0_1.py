"""A data folder and its backup, as version 0.1.0 left them in the middle of play. Neither is regenerated.

The folder is the embedded Postgres 18's, from Linux. To keep it small, its write-ahead log was emptied after
a clean stop. Its secrets are the tests' own, and `stored.json` has its ids, tokens and receipts. It holds:

- four duels, in each of which Aoi's last entry had the key `last`;
- a draft of the same duel;
- a Swiss tournament of six teams in round 2 of 3. Table 1 has a result, table 2 is in play and table 3 isn't.
"""

import json
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.support.audits import assert_fully_audited
from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.commands import flattop
from tests.support.servers import server_process
from tests.support.sheets import ADVANCE, END_PHASE, SHOOT
from tests.support.tournaments import KILL, Fixture, StoredTournament

GOLDEN = Path(__file__).parent / "release-0.1.0"
STORED = json.loads((GOLDEN / "stored.json").read_bytes())
WIN = 3

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["folder", "backup"])
def source(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(source, tmp_path_factory):
    """`flattop serve` with its own Postgres, and no secrets but those that were stored."""
    data = tmp_path_factory.mktemp(source) / "data"
    if source == "backup":
        flattop("restore", GOLDEN / "backup.zip", "--data", data)
    elif sys.platform == "linux":
        shutil.unpack_archive(GOLDEN / "data.tar.xz", data.parent)
        (data / "postgres").chmod(0o700)
    else:
        pytest.skip("Postgres's files are not portable")
    with server_process(data, FLATTOP_ORGANISER_TOKEN="", FLATTOP_SIGNING_KEY="") as server:
        yield server


def opened(server, stored):
    return RemoteMatch(server, stored["id"], stored["tokens"])


def assert_ends_and_verifies(match, receipt, folder):
    match.declare({"type": "concede"}, by="ren")
    record, kept = folder / "match.jsonl", folder / "receipt.json"
    record.write_bytes(match.get("export", "aoi").content)
    kept.write_text(json.dumps(receipt), encoding="utf-8")
    assert_fully_audited(record, "--receipt", kept, "--key", receipt["key"])


def test_server_dice_roll_on_and_only_a_restore_renews_them(upgraded, source, tmp_path):
    stored = STORED["matches"]["server-dice"]
    match = opened(upgraded, stored)
    assert match.declare(SHOOT, by="aoi", key="last")["receipt"] == stored["receipt"]
    if source == "backup":
        match.declare({"type": "ready", "nonce": "c" * 16}, by="aoi")
        match.declare({"type": "ready", "nonce": "d" * 16}, by="ren")

    events = match.declare(SHOOT | {"weapon": "gun"}, by="aoi")["events"]

    assert "dice_rolled" in [event["type"] for event in events]
    assert_ends_and_verifies(match, stored["receipt"], tmp_path)


@pytest.mark.parametrize("name", ["table-dice", "private", "delayed"])
def test_a_match_plays_on_and_spectators_see_no_more_than_before(upgraded, name, tmp_path):
    stored = STORED["matches"][name]
    match = opened(upgraded, stored)
    assert match.declare(ADVANCE, by="aoi", key="last")["receipt"] == stored["receipt"]
    if name == "private":
        [dispute] = body_of(upgraded.get("/disputes", ORGANISER_TOKEN), 200)["disputes"]
        match.rule(dispute=dispute["seq"], verdict="dismissed")

    latest = match.declare(END_PHASE, by="aoi")["receipt"]["seq"]

    seen = match.get("state")
    assert seen.status_code == (404 if name == "private" else 200)
    assert (seen.json().get("seq") == latest) == (name == "table-dice")
    assert_ends_and_verifies(match, stored["receipt"], tmp_path)


def test_the_draft_starts_and_keeps_its_links(upgraded):
    match = opened(upgraded, STORED["draft"])
    body_of(upgraded.post(f"/drafts/{match.id}/start", match.tokens["referee"]), 201)

    match.declare(ADVANCE, by="aoi")

    assert match.state()["units"]["wolf"]["at"] == ADVANCE["path"][-1]


def test_the_tournament_finishes_its_round_with_a_slip_and_plays_another(upgraded, tmp_path):
    stored = STORED["tournament"]
    cup = StoredTournament(upgraded, stored)
    assert cup.points() == stored["points"]
    _, begun, on_paper = (Fixture(cup, **table) for table in stored["tables"])

    begun.shoot(begun.red, KILL)
    body_of(cup.report(on_paper, "blue", number=2), 201)
    last_round = cup.pair()
    for fixture in last_round:
        fixture.win(fixture.red)

    wins = Counter([begun.red, on_paper.blue, *(fixture.red for fixture in last_round)])
    assert cup.points() == {team: points + WIN * wins[team] for team, points in stored["points"].items()}
    assert cup.read("standings")["finished"]
    (tmp_path / "cup.zip").write_bytes(cup.get("export").content)
    flattop("verify", tmp_path / "cup.zip")
