import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from server.errors import Unavailable
from server.matches.play import LivePlay
from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, SHOOT, duel_on_server_dice


def check_receipt(server, receipt, match, event):
    signed = {"match": match.id, "seq": event["seq"], "hash": event["hash"]}
    key = server.get("/key").json()["key"]
    assert receipt == signed | {"key": key, "signature": receipt["signature"]}
    public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
    public.verify(bytes.fromhex(receipt["signature"]), rfc8785.dumps(signed))


def test_a_declaration_is_answered_with_its_stored_events_and_a_receipt(server):
    match = server.create(DUEL)
    start = match.state()["seq"]
    answer = match.declare(ADVANCE, by="aoi")
    first = answer["events"][0]
    assert (first["seq"], first["by"], first["type"], first["data"]) == (
        start + 1,
        "aoi",
        "declared",
        ADVANCE,
    )
    stored = query(
        server.database_url,
        "SELECT line FROM events WHERE match_id = $1 AND seq > $2 ORDER BY seq",
        match.id,
        start,
    )
    assert [json.loads(row[0]) for row in stored] == answer["events"] == match.events(after=start)
    check_receipt(server, answer["receipt"], match, answer["events"][-1])


def test_an_export_is_a_canonical_hash_chain_that_ends_in_a_receipt(server):
    match = duel_on_server_dice(server)
    *lines, last = match.get("export", format="jsonl").content.splitlines()
    previous = bytes(32)
    for line in lines:
        event = json.loads(line)
        assert rfc8785.dumps(event) == line
        claimed = event.pop("hash")
        previous = hashlib.sha256(previous + rfc8785.dumps(event)).digest()
        assert claimed == previous.hex()
    check_receipt(server, json.loads(last)["receipt"], match, match.events()[-1])


def test_events_come_in_pages_and_the_state_at_any_seq(server):
    match = server.create(DUEL)
    start = match.state()["seq"]
    match.declare(ADVANCE)
    assert [event["seq"] for event in match.events(after=1, limit=2)] == [2, 3]
    assert match.state()["units"]["wolf"]["at"] == [0, 0]
    assert match.state(at=start)["units"]["wolf"]["at"] == [-4, 0]
    assert match.state(at=1)["seq"] == 1
    assert match.get("state", at=999).status_code == 404


def test_nobody_acts_for_a_unit_that_is_not_theirs(server):
    match = server.create(DUEL)
    before = match.events()
    refused = match.post("declarations", ADVANCE, by="ren")
    assert (refused.status_code, refused.headers["content-type"]) == (422, "application/problem+json")
    assert refused.json()["rule"]
    assert (
        match.post("rulings", {"reason": "Mine.", "result": {"winner": "blue"}}, by="ren").status_code == 422
    )
    assert match.events() == before


def test_too_few_real_dice_say_which_roll_is_next(server):
    match = server.create(DUEL)
    for declaration in (ADVANCE, END_PHASE, END_PHASE):
        match.declare(declaration)
    problem = match.post("declarations", SHOOT).json()
    assert problem["rule"] == "dice.needed"
    assert (problem["roll"]["count"], problem["roll"]["unit"], problem["roll"]["target"]) == (2, "wolf", 8)


def test_a_retry_gets_the_same_dice_whatever_has_happened_since(server):
    match = duel_on_server_dice(server)
    head = match.state()["seq"]
    first = match.post("declarations", SHOOT, by="aoi", key="k", after=head)
    assert "dice_rolled" in first.text
    match.rule(rewind_to=head)
    events = match.events()
    again = match.post("declarations", SHOOT, by="aoi", key="k", after=head)
    assert (again.status_code, again.content) == (201, first.content)
    assert match.post("declarations", SHOOT, by="aoi", key="k").content == first.content
    assert match.events() == events


def test_a_key_is_for_one_request_by_one_caller_in_one_match(server):
    match, other = server.create(DUEL), server.create(DUEL)
    match.declare(ADVANCE, by="aoi", key="k")
    reused = match.post("declarations", END_PHASE, by="aoi", key="k")
    assert (reused.status_code, "Idempotency-Key" in reused.json()["detail"]) == (409, True)
    assert match.declare(END_PHASE, by="referee", key="k")["events"][0]["by"] == "referee"
    assert other.declare(END_PHASE, by="aoi", key="k")["receipt"]["match"] == other.id


def test_a_namesake_in_another_match_is_not_given_a_keys_first_answer(server):
    private, other = server.create(DUEL, private=True), server.create(DUEL)
    private.declare(END_PHASE, by="aoi", key="k")
    for declaration in (END_PHASE, ADVANCE):
        answer = server.post(f"{private.path}/declarations", other.tokens["aoi"], declaration, key="k")
        assert answer.status_code == 404


def test_a_write_whose_fate_is_unknown_is_not_made_again(server, monkeypatch):
    match, commit = server.create(DUEL), LivePlay.commit
    before = match.state()["seq"]

    async def answer_lost(*args, **options):
        await commit(*args, **options)
        raise Unavailable("The connection was lost.")

    monkeypatch.setattr(LivePlay, "commit", answer_lost)
    assert match.post("declarations", END_PHASE, by="referee").status_code == 503
    assert [event["type"] for event in match.events(after=before)].count("declared") == 1


def test_an_answer_is_json_that_no_cache_may_keep(server):
    answer = server.create(DUEL).post("declarations", ADVANCE, by="aoi")
    assert answer.headers["content-type"] == "application/json"
    assert answer.headers["cache-control"] == "no-store"


def test_a_refusal_does_not_use_a_key_up(server):
    match = server.create(DUEL)
    assert match.post("declarations", SHOOT, by="aoi", key="k").status_code == 422
    assert match.post("declarations", ADVANCE, by="aoi", key="k").status_code == 201


@pytest.fixture
def race(server, second_server):
    """Sends one declaration eight times at once, to two servers."""
    match = server.create(DUEL)
    copies = [match, match.through(second_server)] * 4

    def run(declaration, **options):
        with ThreadPoolExecutor(len(copies)) as threads:
            return list(threads.map(lambda copy: copy.post("declarations", declaration, **options), copies))

    return match, run


def test_of_racing_moves_one_is_made_and_the_rest_are_refused(race):
    _, run = race
    assert sorted(answer.status_code for answer in run(ADVANCE)) == [201] + [422] * 7


def test_racing_declarations_that_are_all_legal_each_get_a_commit_of_their_own(race):
    match, run = race
    start = match.state()["seq"]
    events = [event for answer in run(END_PHASE) for event in answer.json()["events"]]
    assert sorted(events, key=lambda event: event["seq"]) == match.events(after=start)
    assert match.state()["turn"] == 3


def test_racing_retries_make_one_commit(race):
    match, run = race
    assert len({(answer.status_code, answer.content) for answer in run(END_PHASE, key="k")}) == 1
    assert match.state()["phase"]["number"] == 2


def test_a_double_tap_that_names_the_head_ends_one_phase(race):
    match, run = race
    answers = run(END_PHASE, after=match.state()["seq"])
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 7


def test_a_server_that_has_fallen_behind_does_not_refuse_on_what_it_remembers(server, second_server):
    match = server.create(DUEL)
    match.declare(ADVANCE)
    match.through(second_server).declare(END_PHASE)
    assert match.declare(END_PHASE, by="ren")["events"][0]["by"] == "ren"


def test_a_dispute_is_settled_by_a_rewind_and_the_past_stays_as_it_was(server):
    match = server.create(DUEL)
    start = match.state()["seq"]
    moved = match.declare(ADVANCE, by="aoi")["receipt"]["seq"]
    dispute = match.dispute(start + 1, by="ren")["events"][0]["seq"]
    match.rule(dispute=dispute, rewind_to=start)
    assert match.state()["units"]["wolf"]["at"] == [-4, 0]
    assert match.state(at=moved)["units"]["wolf"]["at"] == [0, 0]


def test_play_after_a_reveal_is_on_a_new_seed_that_any_server_has(server, second_server):
    match = duel_on_server_dice(server)
    head = match.state()["seq"]
    match.declare({"type": "concede", "side": "blue"})
    match.rule(rewind_to=head)
    match.through(second_server).rule(result={"winner": None})
    events = match.events()
    commitments = [event["data"]["commitment"] for event in events if event["type"] == "dice_committed"]
    seeds = [bytes.fromhex(event["data"]["seed"]) for event in events if event["type"] == "dice_revealed"]
    assert [hashlib.sha256(seed).hexdigest() for seed in seeds] == commitments
    assert len(set(seeds)) == 2
