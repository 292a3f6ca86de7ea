import json

import pytest

from domain.record.keys import fingerprint
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.devices import Device, signed_duel, types_of
from tests.support.sheets import ADVANCE, DUEL, END_PHASE
from tests.support.table import rule
from tests.support.tournaments import RemoteTournament

ORDER = {"type": "standing_order", "unit": "wolf", "order": "never"}
PRIME = 2**255 - 19


def cause(answer, status=422):
    return body_of(answer, status)["cause"]


@rule("entry.signed")
def test_the_first_key_is_its_authors_and_any_other_or_none_is_marked(server):
    match = server.create(DUEL)
    own, other = Device(match, "aoi"), Device(match, "aoi")

    assert types_of(other.dispute(1)) == ["disputed", "signed"]
    first = own.declare(ADVANCE | {"boost": False})
    assert types_of(first) == ["declared", "signed", "key_claimed", "unit_moved"]
    assert (first[1]["data"]["body"], first[0]["data"]) == (ADVANCE | {"boost": False}, ADVANCE)
    assert types_of(own.declare(ORDER))[:3] == ["declared", "signed", "standing_order_set"]
    assert other.declare(ORDER)[2]["data"] == {"author": "aoi", "key": own.key}
    assert types_of(match.declare(ORDER, by="aoi")["events"])[:2] == ["declared", "signer_differs"]


@rule("entry.signed")
def test_where_signatures_are_required_a_new_device_must_dispute_and_be_accepted(server):
    match, lost, _, referee = signed_duel(server, dice="server", signatures="required")
    new = Device(match, "aoi")

    assert cause(match.post("declarations", ORDER, "aoi")) == "signature_needed"
    assert cause(match.post("rulings", {"reason": "x", "pause": True})) == "signature_needed"
    refused = body_of(new.send("declarations", ORDER), 422)
    assert (refused["cause"], fingerprint(lost.key) in refused["detail"]) == ("other_signer", True)
    assert types_of(match.dispute(1, "aoi")["events"]) == ["disputed", "signer_differs"]

    asked = new.dispute(1, "My phone is lost.")[0]["seq"]
    assert match.state()["ledger"]["disputes"][-1]["key"] == new.key
    ruled = referee.rule(dispute=asked, accept_key={"author": "aoi", "key": new.key})
    assert ruled[2]["data"] == {"dispute": asked, "verdict": "upheld"}
    assert "signer_differs" not in types_of(new.declare(ORDER))
    assert cause(lost.send("declarations", ORDER)) == "other_signer"


def test_the_organiser_vouches_for_a_referees_key_and_no_players(server):
    match, *_ = signed_duel(server, dice="server", signatures="required")
    new = Device(match, "referee")
    assert cause(new.send("rulings", {"reason": "x", "pause": True})) == "other_signer"
    assert cause(match.post("keys", {"author": "aoi", "key": new.key}, "organiser")) == "not_a_referee"
    assert cause(match.post("keys", {"author": "referee", "key": "00" * 32}, "organiser")) == "unusable_key"

    body_of(match.post("keys", {"author": "referee", "key": new.key}, "organiser"), 201)

    case = body_of(match.get(f"cases/{new.rule(pause=True)[0]['seq']}"), 200)
    [word] = [finding["text"] for finding in case["audit"] if finding["note"] == "key_replaced"]
    assert f"the organiser accepted {fingerprint(new.key)}" in word


@rule("entry.fresh")
def test_a_signature_is_good_once_and_only_in_its_phase_but_a_retry_gets_its_answer(server):
    match = server.create(DUEL)
    aoi = Device(match, "aoi")
    headers = aoi.headers("declarations", ORDER) | {"Idempotency-Key": "once"}
    first = body_of(aoi.send("declarations", ORDER, headers), 201)
    assert (
        cause(aoi.send("declarations", ORDER, headers | {"Idempotency-Key": "2"}), 409) == "seen_too_little"
    )

    late, complaint = aoi.headers("declarations", END_PHASE), {"seq": 1, "reason": "x"}
    unhurried = aoi.headers("disputes", complaint)
    match.declare(END_PHASE)
    assert body_of(aoi.send("declarations", END_PHASE, late), 409)["rule"] == "entry.fresh"
    assert aoi.send("disputes", complaint, unhurried).status_code == 201
    assert body_of(aoi.send("declarations", ORDER, headers), 201) == first


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"Flattop-Seen": "1"}, 401),
        ({"Flattop-Seen": "999"}, 409),
        ({"Flattop-Seen": "0"}, 400),
        ({"Flattop-Key": "AB" * 32}, 400),
        ({"Flattop-Key": "ab" * 32}, 401),
        ({"Flattop-Signature": ""}, 400),
        # The neutral point "signs" anything, as does its other spelling.
        ({"Flattop-Key": "01" + "00" * 31, "Flattop-Signature": "01" + "00" * 63}, 401),
        (
            {"Flattop-Key": (PRIME + 1).to_bytes(32, "little").hex(), "Flattop-Signature": "01" + "00" * 63},
            401,
        ),
    ],
)
def test_bad_headers_store_nothing(server, changes, status):
    match = server.create(DUEL)
    aoi, before = Device(match, "aoi"), match.events()
    assert aoi.send("declarations", ORDER, aoi.headers("declarations", ORDER) | changes).status_code == status
    assert match.events() == before


def test_a_signature_holds_for_one_body_route_author_and_match(server):
    match, elsewhere = server.create(DUEL), server.create(DUEL)
    aoi = Device(match, "aoi")
    headers = aoi.headers("declarations", END_PHASE)

    assert aoi.send("declarations", ORDER, headers).status_code == 401
    assert aoi.send("declarations", END_PHASE, aoi.headers("rulings", END_PHASE)).status_code == 401
    assert Device(match, "referee").send("declarations", END_PHASE, headers).status_code == 401
    assert Device(elsewhere, "aoi").send("declarations", END_PHASE, headers).status_code == 401
    twice = b'{"type": "end_phase", "side": "blue", "side": "red"}'
    answer = server.request("POST", f"{match.path}/declarations", match.tokens["aoi"], headers, content=twice)
    assert "'side' is repeated" in body_of(answer, 400)["detail"]
    spaced = json.dumps(END_PHASE, indent=4).encode()
    body_of(
        server.request("POST", f"{match.path}/declarations", match.tokens["aoi"], headers, content=spaced),
        201,
    )


def test_other_keys_cannot_use_up_an_authors_disputes(server):
    match = server.create(DUEL)
    aoi, complaint = Device(match, "aoi"), {"seq": 1, "reason": "x"}
    aoi.declare(ORDER)
    for _ in range(5):
        stranger = Device(match, "aoi")
        answers = [stranger.send("disputes", complaint).status_code for _ in range(11)]
        assert answers == [201] * 10 + [422]

    assert cause(Device(match, "aoi").send("disputes", complaint)) == "too_many_disputes"
    assert aoi.send("disputes", complaint).status_code == 201


def link_of(match, by, token):
    events = body_of(match.client.post(f"{match.path}/disputes", token, {"seq": 1, "reason": by}), 201)[
        "events"
    ]
    return next((event["data"]["issued_by"] for event in events if event["type"] == "link_used"), None)


def test_every_link_but_its_holders_first_is_on_record_with_its_issuer(server):
    match = server.create(DUEL)
    match.rule(corrections=[{"type": "add_player", "player": {"id": "mio", "side": "red"}}])
    head = len(match.events())

    def issued(holder, by):
        return body_of(match.post(f"tokens/{holder}", by=by), 201)["token"]

    by_referee, latecomers = issued("aoi", "referee"), issued("mio", "referee")
    assert len(match.events()) == head
    assert link_of(match, "ren", match.tokens["ren"]) is None
    assert link_of(match, "mio", latecomers) is None
    assert link_of(match, "aoi", by_referee) == "referee"
    assert server.request("DELETE", f"{match.path}/tokens/mio", ORGANISER_TOKEN).status_code == 204
    assert link_of(match, "mio", issued("mio", "organiser")) == "system"


def test_attaching_a_match_to_a_tournament_gives_its_players_a_second_link(server):
    cup = RemoteTournament(server, "ab")
    [paired] = cup.pair()
    assert link_of(paired, "a", cup.tokens["a"]) is None
    match = server.create(DUEL)
    other = RemoteTournament(server, ["aoi", "ren"])
    other.pair()

    other.commit("attachments", {"round": 1, "red": "aoi", "blue": "ren", "match": match.id})

    assert link_of(match, "ren", match.tokens["ren"]) is None
    assert link_of(match, "ren", other.tokens["ren"]) == "system"


def test_a_fingerprint_is_the_keys_last_twenty_digits():
    assert fingerprint(f"{7 * 10**20 + 1234567890123456789:064x}") == "0123 4567 8901 2345 6789"
