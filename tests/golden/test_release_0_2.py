"""What version 0.2.0 stored, with what was new in it. None of it is ever regenerated.

The backup and the archive are of one server, which had the tests' keys. `stored.json` has its ids, tokens and
last receipts. It held:

- `joint`, a signed duel on joint dice, with a portrait. A dispute with a picture was upheld, and the appeal
  against that ruling was dismissed. Ren conceded;
- `claimed`, a duel with a modifier and a wrong clock, which Ren claimed when Aoi missed a deadline;
- `in-play`, a private duel on server dice, whose last shot had the key `last`;
- a Swiss tournament with slips and a top 2, in which one table of the last Swiss round is still to report;
- a draft, a saved set-up, and a venue's token and its copy of a match.

The records are of the first two, and of three of the examples.
"""

import json
from pathlib import Path

import pytest

from tests.support.audits import assert_fully_audited
from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.commands import flattop
from tests.support.pictures import portraits_of
from tests.support.publishing import COPIES
from tests.support.restoring import restored_server
from tests.support.sheets import SHOOT, part_of
from tests.support.tournaments import Fixture, StoredTournament

GOLDEN = Path(__file__).parent / "release-0.2.0"
STORED = json.loads((GOLDEN / "stored.json").read_bytes())
RECORDS = (
    *("joint-dice-and-appeal", "modifier-wrong-clock-and-claim"),
    *("kitchen-skirmish", "river-crossing", "tape-evening"),
)


@pytest.fixture(scope="module")
def restored(postgres_url, tmp_path_factory):
    with restored_server(postgres_url, GOLDEN / "backup.zip", tmp_path_factory.mktemp("data")) as server:
        yield server


def opened(server, name):
    stored = STORED["matches"][name]
    return RemoteMatch(server, stored["id"], stored["tokens"])


def assert_holds_the_histories(server, folder):
    for name, stored in STORED["matches"].items():
        record, receipt = folder / f"{name}.jsonl", folder / f"{name}.json"
        record.write_bytes(opened(server, name).get("export", "organiser").content)
        receipt.write_text(json.dumps(stored["receipt"]), encoding="utf-8")
        flattop("verify", record, "--receipt", receipt)

    joint = opened(server, "joint")
    assert [case["verdict"] for case in joint.state()["ledger"]["disputes"]] == ["upheld", "dismissed"]
    assert joint.get(f"pictures/{STORED['picture']}").headers["content-type"] == "image/jpeg"
    assert portraits_of(joint) == {"wolf": STORED["portrait"]}
    assert opened(server, "claimed").state()["result"] == {"winner": "blue", "rule": "deadline.claim"}
    assert opened(server, "in-play").get("state").status_code == 404
    assert StoredTournament(server, STORED["tournament"]).points() == STORED["tournament"]["points"]


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_is_audited_and_replays_to_its_state(name):
    record, expected = GOLDEN / f"{name}.jsonl", json.loads((GOLDEN / f"{name}.state.json").read_bytes())

    assert "Rules: verified" in flattop("verify", record, "--lang", "en")
    # A state may gain fields, but none that is here may change.
    assert part_of(json.loads(flattop("replay", record, "--json")), expected) == expected


def test_signatures_and_joint_dice_still_verify():
    record = GOLDEN / "joint-dice-and-appeal.jsonl"
    events = map(json.loads, record.read_bytes().splitlines())
    keys = [event["data"] for event in events if event["type"] == "key_claimed"]

    report = flattop("verify", record, "--lang", "en", *(f"--signer={k['author']}={k['key']}" for k in keys))

    assert {"Authors: verified", "Dice: verified"} <= set(report.splitlines())


def test_the_archive_verifies_and_is_imported_whole(empty_server, tmp_path):
    flattop("verify", GOLDEN / "archive.zip")
    archive = (GOLDEN / "archive.zip").read_bytes()
    body_of(empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=archive), 200)

    assert_holds_the_histories(empty_server, tmp_path)


def test_the_backup_is_restored_whole_and_its_tournament_goes_on_to_the_final(restored, tmp_path):
    assert_holds_the_histories(restored, tmp_path)
    cup = StoredTournament(restored, STORED["tournament"])
    table = Fixture(cup, **STORED["tournament"]["open"])

    body_of(cup.report(table, "blue", number=2), 201)
    [final] = cup.pair()

    # Teams `a` and `b` have now won twice each.
    assert {final.red, final.blue} == {"a", "b"}


def test_the_match_in_play_goes_on_to_its_end(restored, tmp_path):
    match = opened(restored, "in-play")
    assert match.declare(SHOOT, by="aoi", key="last")["receipt"] == STORED["matches"]["in-play"]["receipt"]
    match.declare({"type": "ready", "nonce": "c" * 16}, by="aoi")
    match.declare({"type": "ready", "nonce": "d" * 16}, by="ren")
    match.declare(SHOOT | {"weapon": "gun"}, by="aoi")
    match.declare({"type": "concede"}, by="ren")

    (tmp_path / "match.jsonl").write_bytes(match.get("export", "aoi").content)
    assert_fully_audited(tmp_path / "match.jsonl")


def test_the_draft_the_saved_set_up_and_the_venues_copy_are_kept(restored):
    body_of(restored.post(f"/drafts/{STORED['draft']}/start", ORGANISER_TOKEN), 201)

    saved = body_of(restored.get(f"/setups/{STORED['saved_setup']}", ORGANISER_TOKEN), 200)
    assert len(restored.create(saved["setup"]).state()["units"]) == 3 + 5

    assert STORED["copy"] in restored.get(COPIES, STORED["venue_token"]).text
