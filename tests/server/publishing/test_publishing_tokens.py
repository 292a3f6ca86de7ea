"""What a venue's token can't do, and the updates that a public server refuses."""

import gzip
import re
import uuid

import pytest

from domain.record.receipt import Receipt
from server.api.contract import Access, contracts
from server.app import create_app
from server.publishing.updates import MOST_BYTES
from tests.support.client import ORGANISER_TOKEN
from tests.support.devices import signed_duel
from tests.support.forgery import first, opened, rehashed
from tests.support.porting import FOREIGN_KEY, adopt, harbour_cup, upload
from tests.support.publishing import COPIES, Publishing, refusals, venue_token
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, SHOOT, duel_on_server_dice


def lines_update(record_id, lines, after=0, kind="match"):
    [last] = opened(lines[-1:])
    [receipt] = opened([Receipt.sign(FOREIGN_KEY, record_id, last["seq"], last["hash"]).line])
    new = [line.decode() for line in lines[after:]]
    return {"type": kind, "id": record_id, "after": after, "lines": new, **receipt}


def withdrawal(record_id, withdrawn=True):
    return {"type": "withdrawal", "id": record_id, "withdrawn": withdrawn}


def test_no_other_route_takes_the_token(public):
    token, match = venue_token(public), public.create(DUEL, private=True)
    answers = {}
    for method, path, _, contract in contracts(create_app(public.services)):
        if contract.access not in (Access.PUBLIC, Access.VENUE):
            address = re.sub(r"\{\w+\}", "1", re.sub(r"\{\w+_id\}", match.id, path))
            answer = public.http.request(method, address, headers={"Authorization": f"Bearer {token}"})
            answers[f"{method} {path}"] = answer.status_code
    assert len(answers) > 50
    assert {route: status for route, status in answers.items() if status != 403} == {}


def test_the_organiser_replaces_and_revokes_a_token_and_the_copies_stay_the_venues(venue, public):
    match, old = venue.create(DUEL), venue_token(public, "harbour")
    Publishing(venue, public, old).catch_up()
    new = venue_token(public, "harbour")
    assert public.get(COPIES, old).status_code == 401
    assert [copy["id"] for copy in public.get(COPIES, new).json()["copies"]] == [match.id]
    assert "harbour" in public.get("/publishing/tokens", ORGANISER_TOKEN).json()["holders"]
    revoked = [public.request("DELETE", f"/publishing/tokens/{n}", ORGANISER_TOKEN) for n in ("harbour", "x")]
    assert [answer.status_code for answer in revoked] == [204, 404]
    assert public.get(COPIES, new).status_code == 401
    assert "harbour" not in public.get("/publishing/tokens", ORGANISER_TOKEN).json()["holders"]
    assert public.get(match.path).json()["match"]["origin"] == "harbour"


def test_a_venue_cannot_touch_what_is_not_its_own(publishing, venue, public, server):
    theirs, adopted, own = venue.create(DUEL), venue.create(DUEL), public.create(DUEL, private=True)
    publishing.catch_up()
    adopt(public, adopted)
    rival = venue_token(public, "rival")
    from_file = server.create(DUEL)
    upload(public, from_file.get("export").content, origin="rival")
    cases = ((theirs, rival), (adopted, publishing.token), (own, rival), (from_file, rival))
    for match, token in cases:
        copy = match.through(public)
        before = copy.get("", "organiser").json()
        if match is not own:
            match.declare(ADVANCE)
        lines = rehashed(match.events("organiser"))
        updates = [lines_update(match.id, lines), withdrawal(match.id, match is not own)]
        updates += [lines_update(match.id, lines, before["seq"])] * (len(lines) > before["seq"])
        assert len(refusals(public, token, *updates)) == len(updates)
        assert copy.get("", "organiser").json() == before
    assert public.get(COPIES, rival).json() == {"copies": []}
    publishing.catch_up()
    assert publishing.has_said(adopted.id, "can't be published", "adopted")
    assert theirs.through(public).events() == theirs.events()


def test_a_tournament_needs_its_venues_own_matches_and_true_results(venue, public):
    cup, token, rival = harbour_cup(venue), venue_token(public), venue_token(public)
    for match in (*cup.first_round, *cup.second_round):
        assert refusals(public, token, lines_update(match.id, rehashed(match.events()))) == []
    events = cup.read("events")["events"]
    assert (
        "can't be true" in refusals(public, rival, lines_update(cup.id, rehashed(events), 0, "tournament"))[0]
    )
    assert public.get(cup.path).status_code == 404
    assert refusals(public, token, lines_update(cup.id, rehashed(events[:-1]), 0, "tournament")) == []
    result = events[-1]["data"]["results"][0]
    result["winner"] = "blue" if result["winner"] == "red" else "red"
    forged = lines_update(cup.id, rehashed(events), len(events) - 1, "tournament")
    assert f"Event {len(events)} can't be true" in refusals(public, token, forged)[0]


def other_move(events):
    first(events[::-1], "unit_moved")["data"]["steps"] += 1


def other_seed(events):
    first(events, "dice_revealed")["data"]["seed"] = "0" * 64


def other_signature(events):
    first(events[::-1], "signed")["data"]["signature"] = first(events, "signed")["data"]["signature"]


def half_a_commit(events):
    events.pop()


@pytest.mark.parametrize("forge", [other_move, other_seed, other_signature, half_a_commit])
def test_lines_that_an_import_would_refuse_are_refused_and_the_true_ones_then_taken(server, public, forge):
    match, aoi, *_ = signed_duel(server, dice="server")
    aoi.declare(SHOOT)
    aoi.declare({"type": "concede"})
    token, true, events = venue_token(public), rehashed(match.events()), match.events()
    after = first(events, "declared", type="move")["seq"] - 1
    forge(events)
    updates = lines_update(match.id, true[:after]), lines_update(match.id, rehashed(events), after)
    assert len(refusals(public, token, *updates)) == 1
    assert match.through(public).state()["seq"] == after
    assert refusals(public, token, *[lines_update(match.id, true, after)] * 2) == []
    assert match.through(public).events() == match.events()


def test_a_false_receipt_or_id_or_picture_or_line_is_refused(server, public):
    match, token = duel_on_server_dice(server), venue_token(public)
    earlier = rehashed(match.events())
    match.declare(END_PHASE)
    lines = rehashed(match.events())
    good = lines_update(match.id, lines, len(earlier))
    assert refusals(public, token, lines_update(match.id, earlier)) == []
    bad = [
        good | {"receipt": good["receipt"] | {"signature": "0" * 128}},
        good | {"receipt": lines_update(match.id, earlier)["receipt"]},
        good | {"lines": ["{}"]},
        good | {"lines": [line.replace("end_phase", "concede") for line in good["lines"]]},
        good | {"type": "tournament"},
        lines_update(str(uuid.uuid4()), lines),
        lines_update(str(uuid.uuid4()), lines, kind="tournament"),
        withdrawal(str(uuid.uuid4())),
        {"type": "picture", "id": match.id, "picture": "0" * 64, "content": "AAAA"},
    ]
    assert len(refusals(public, token, *bad)) == len(bad)
    assert match.through(public).state()["seq"] == len(earlier)


def test_a_body_that_cannot_be_read_gets_a_clear_answer(public):
    token, packed = venue_token(public), {"Content-Encoding": "gzip"}
    bodies = [
        b"{}",
        gzip.compress(b"{}")[:-4],
        gzip.compress(b"["),
        gzip.compress(b" " * (MOST_BYTES + 1), 1),
    ]
    answers = [public.request("POST", COPIES, token, packed, content=body) for body in bodies]
    assert [answer.status_code for answer in answers] == [400, 400, 400, 413]
