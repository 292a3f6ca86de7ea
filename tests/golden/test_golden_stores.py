"""A backup and an archive of one small server, which every version must open whole.

Like the records beside them, they are never regenerated. A new schema adds a backup of its own. The server
had the tests' keys, and `stored.json` has its ids and tokens. It held:

- the example hex duel, imported with another server's receipt;
- a private duel on server dice, whose one shot (with the key `first-shot`) was disputed and rewound;
- a tournament, in which team `a` beat team `b`;
- a draft.
"""

import json
from pathlib import Path

import pytest

from domain.audit.verify import verify
from domain.record.receipt import Receipt
from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.restoring import restored_server
from tests.support.sheets import SHOOT, final_state, part_of

GOLDEN = Path(__file__).parent
STORED = json.loads((GOLDEN / "stored.json").read_bytes())


@pytest.fixture
def restored(postgres_url, tmp_path):
    with restored_server(postgres_url, GOLDEN / "backup.zip", tmp_path) as server:
        yield server


def assert_holds_the_histories(server):
    expected = final_state("hex-duel")
    assert part_of(RemoteMatch(server, STORED["imported"], {}).state(), expected) == expected

    standings = body_of(server.get(f"/tournaments/{STORED['tournament']}/standings"), 200)
    assert {row["team"]: row["points"] for row in standings["rows"]} == {"a": 3, "b": 0}

    duel = RemoteMatch(server, STORED["duel"]["id"], {})
    assert duel.get("state").status_code == 404
    lines = duel.get("export", "organiser").content.splitlines()
    report = verify(lines, receipts=[Receipt(**STORED["duel"]["receipt"])])
    assert report.failures == []
    assert [case.verdict for case in report.match.ledger.disputes] == ["upheld"]


def test_the_golden_backup_is_restored_whole_and_plays_on(restored):
    assert_holds_the_histories(restored)
    assert len(body_of(restored.get("/matches", ORGANISER_TOKEN), 200)["matches"]) == 3
    body_of(restored.post(f"/drafts/{STORED['draft']}/start", ORGANISER_TOKEN), 201)

    duel = RemoteMatch(restored, STORED["duel"]["id"], STORED["duel"]["tokens"])
    assert duel.declare(SHOOT, by="aoi", key="first-shot")["receipt"] == STORED["duel"]["receipt"]
    duel.declare({"type": "ready", "nonce": "c" * 16}, by="aoi")
    duel.declare({"type": "ready", "nonce": "d" * 16}, by="ren")
    assert "dice_rolled" in [event["type"] for event in duel.declare(SHOOT, by="aoi")["events"]]


def test_the_golden_archive_is_imported_whole(empty_server):
    archive = (GOLDEN / "archive.zip").read_bytes()
    body_of(empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=archive), 200)
    assert_holds_the_histories(empty_server)
