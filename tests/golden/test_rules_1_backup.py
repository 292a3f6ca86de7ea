"""A backup made by version 0.1.0 in the middle of play, which must go on under version 1 of the rules.

It is never regenerated. The server had the tests' keys, and `stored.json` has its ids, tokens, last receipts
and standings. Each match stops just before a play that a later version may decide differently.

The tournaments are on the tape, a turn to a match. Each team has an `ace`, with a bomb and a cannon, and an
`imp`, which is a summon with 1 HP.

- `swiss` has four teams and three rounds, and one match of round 2 is in Red's action phase.
- `unpaired` has two teams and one round, which is yet to be paired.
- `round-robin` is finished, and killed summons decided two of its matches. `round-robin.zip` is its archive.
"""

import json
from pathlib import Path

import pytest

from tests.support.audits import assert_fully_audited, created
from tests.support.client import ORGANISER_TOKEN, RemoteMatch
from tests.support.commands import flattop
from tests.support.porting import unzipped
from tests.support.restoring import restored_server
from tests.support.sheets import END_PHASE, part_of
from tests.support.tournaments import StoredTournament

GOLDEN = Path(__file__).parent / "rules-1"
STORED = json.loads((GOLDEN / "stored.json").read_bytes())
MOST_PHASES = 8


@pytest.fixture(scope="module")
def restored(postgres_url, tmp_path_factory):
    """One for all of these tests, each of which plays in a match or a tournament of its own."""
    with restored_server(postgres_url, GOLDEN / "backup.zip", tmp_path_factory.mktemp("data")) as server:
        yield server


def attack(unit, weapon, target, *dice):
    return {"type": "attack", "unit": unit, "weapon": weapon, "target": target, "dice": dice}


def missile(unit, *dice):
    return {"type": "fire_missile", "unit": unit, "dice": dice}


def play_out(match):
    """Pass every phase that is left, and give the types of the events that this causes."""
    types = []
    for _ in range(MOST_PHASES):
        types += types_of(match.declare(END_PHASE))
        if "match_ended" in types:
            return types
    raise AssertionError("the match did not end")


def types_of(answer):
    return [event["type"] for event in answer["events"]]


def assert_audited_under_rules_1(content, folder, *options):
    path = folder / "match.jsonl"
    path.write_bytes(content)

    assert created(content)["rules"] == 1
    assert_fully_audited(path, *options)


def assert_archive_verifies(content, folder, matches):
    path = folder / "archive.zip"
    path.write_bytes(content)
    flattop("verify", path)

    records = [record for name, record in unzipped(content).items() if name.startswith("matches/")]
    assert len(records) == matches
    for record in records:
        assert_audited_under_rules_1(record, folder)


def assert_standings_are_kept(tournament, name):
    rows = tournament.read("standings")["rows"]
    for row, expected in zip(rows, STORED["tournaments"][name]["standings"]["rows"], strict=True):
        assert part_of(row, expected) == expected


# A match, its next play, and an event that must follow.
NEXT_PLAYS = [
    ("bomb-on-table-dice", attack("a", "bomb", "blue-carrier", 3), "carrier_damaged"),
    ("bomb-on-server-dice", attack("a", "bomb", "blue-carrier"), "dice_rolled"),
    ("stated-melee", {"type": "resupply", "unit": "a"}, "resupply_started"),
    ("resupply", attack("e", "blade", "a", 4), "resupply_completed"),
    ("sunk-carrier", missile("c", 1), "unit_substituted"),
    ("summon", missile("d"), "missiles_fired"),
]


@pytest.mark.parametrize(("name", "play", "outcome"), NEXT_PLAYS, ids=[each[0] for each in NEXT_PLAYS])
def test_a_match_plays_on_to_its_end_under_rules_1(restored, tmp_path, name, play, outcome):
    stored = STORED["matches"][name]
    match = RemoteMatch(restored, stored["id"], stored["tokens"])
    if created(match.get("export").content)["setup"]["dice"] == "server":
        match.declare({"type": "ready", "nonce": "c" * 16}, by="r")
        match.declare({"type": "ready", "nonce": "d" * 16}, by="b")

    assert outcome in [*types_of(match.declare(play)), *play_out(match)]

    receipt = tmp_path / "receipt.json"
    receipt.write_text(json.dumps(stored["receipt"]), encoding="utf-8")
    assert_audited_under_rules_1(match.get("export").content, tmp_path, "--receipt", receipt)


def bomb_and_finish(match, red):
    """From Red's action phase. Its bomb and its summon's missile both hit Blue's carrier."""
    for play in (attack(f"{red}-ace", "bomb", "blue-carrier", 3), missile(f"{red}-imp", 1)):
        assert "carrier_damaged" in types_of(match.declare(play, by=red))
    play_out(match)


def play_a_round(tournament):
    for fixture in tournament.pair():
        fixture.declare(END_PHASE, by=fixture.red)
        bomb_and_finish(fixture, fixture.red)


def test_a_swiss_tournament_plays_on_to_its_end_under_rules_1(restored, tmp_path):
    cup = StoredTournament(restored, STORED["tournaments"]["swiss"])
    assert_standings_are_kept(cup, "swiss")
    (live,) = [each for each in cup.read("pairings")["rounds"][-1]["pairings"] if each["status"] == "playing"]

    bomb_and_finish(RemoteMatch(restored, live["match"], cup.tokens), live["red"])
    play_a_round(cup)

    assert cup.read("standings")["finished"]
    assert_archive_verifies(cup.get("export").content, tmp_path, matches=6)


def test_a_tournament_with_no_match_yet_is_played_under_rules_1(restored, tmp_path):
    cup = StoredTournament(restored, STORED["tournaments"]["unpaired"])

    play_a_round(cup)

    assert cup.read("standings")["finished"]
    assert_archive_verifies(cup.get("export").content, tmp_path, matches=1)


def test_a_finished_round_robin_keeps_its_standings(restored, tmp_path):
    league = StoredTournament(restored, STORED["tournaments"]["round-robin"])

    assert_standings_are_kept(league, "round-robin")
    assert_archive_verifies(league.get("export").content, tmp_path, matches=3)


def test_the_archive_of_the_round_robin_verifies(tmp_path):
    assert_archive_verifies((GOLDEN / "round-robin.zip").read_bytes(), tmp_path, matches=3)


def test_its_matches_are_found_by_the_names_that_the_list_shows(restored):
    listed = restored.get("/matches", ORGANISER_TOKEN).json()["matches"]
    at_sea = [match["id"] for match in listed if "carrier" in match["scenario"]]
    found = restored.get("/matches", ORGANISER_TOKEN, q="空母").json()["matches"]
    assert [match["id"] for match in found] == at_sea != []


def test_its_matches_get_their_scores_and_its_teams_their_records(restored):
    league = STORED["tournaments"]["round-robin"]
    finished = restored.get("/matches", status="finished").json()["matches"]
    assert [match["score"]["turns"] for match in finished if match["tournament"] == league["id"]] == [1] * 3
    winner = league["standings"]["rows"][0]
    record = restored.get("/player", name=winner["name"] or winner["team"]).json()
    assert league["id"] in [each["id"] for each in record["tournaments"]]
    assert record["total"]["won"] >= winner["wins"] > 0
