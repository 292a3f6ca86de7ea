"""The express way for declarations must be impossible to tell from the route."""

import json

import pytest

from server.api.routes import play as route
from server.errors import Unavailable
from server.matches.play import LivePlay
from tests.support.sheets import ADVANCE, DUEL, END_PHASE


def send(match, body, scheme="Bearer", by="aoi", headers=None, **params):
    """Only the usual spelling of `Bearer` takes the express way."""
    headers = {"Authorization": f"{scheme} {match.tokens.get(by, by)}", **(headers or {})}
    path = f"{match.path}/declarations"
    return match.client.request("POST", path, None, headers, content=json.dumps(body), params=params)


def outcome(answer):
    headers = {name: value for name, value in answer.headers.items() if name != "date"}
    return answer.status_code, headers, answer.content


def test_a_usual_declaration_is_not_routed_and_gets_the_answer_that_the_route_gives(server, monkeypatch):
    match, key = server.create(DUEL), {"Idempotency-Key": "once"}
    after = match.state()["seq"]
    with monkeypatch.context() as patch:
        patch.delattr(route, "_commit")
        express = send(match, ADVANCE, headers=key, after=after)

    assert express.status_code == 201
    assert outcome(send(match, ADVANCE, "bearer", headers=key, after=after)) == outcome(express)


@pytest.mark.parametrize(
    ("status", "body", "options"),
    [
        (400, {"type": "move"}, {}),
        (400, ADVANCE, {"headers": {"Idempotency-Key": ""}}),
        (400, ADVANCE, {"headers": {"Idempotency-Key": "k" * 201}}),
        (400, ADVANCE, {"after": 2**31}),
        (401, ADVANCE, {"by": "no-such-token"}),
        (401, {"type": "move"}, {"by": "no-such-token"}),
        (403, ADVANCE, {"by": "organiser"}),
        (409, ADVANCE, {"after": 1}),
        (422, ADVANCE | {"unit": "nobody"}, {"headers": {"Accept-Language": "ja"}}),
    ],
)
def test_a_declaration_is_turned_away_in_the_same_words_either_way(server, status, body, options):
    match = server.create(DUEL)
    express, routed = (send(match, body, scheme, **options) for scheme in ("Bearer", "bearer"))
    assert express.status_code == status
    assert outcome(express) == outcome(routed)


def test_a_write_whose_fate_is_unknown_is_not_made_again(server, monkeypatch):
    match, commit = server.create(DUEL), LivePlay.commit
    before = match.state()["seq"]

    async def answer_lost(*args, **options):
        await commit(*args, **options)
        raise Unavailable("The connection was lost.")

    monkeypatch.setattr(LivePlay, "commit", answer_lost)
    assert send(match, END_PHASE, by="referee").status_code == 503
    assert [event["type"] for event in match.events(after=before)].count("declared") == 1
