"""Creating a match or a draft, and editing and starting a draft, under an idempotency key."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.sheets import DUEL

WITH_MIO = DUEL | {"players": [*DUEL["players"], {"id": "mio", "side": "red"}]}


@pytest.fixture
def key():
    return uuid.uuid4().hex


@pytest.fixture
def draft(server):
    return body_of(server.post("/drafts", ORGANISER_TOKEN, DUEL), 201)


def at_once(send, status):
    """The one answer that twin requests get."""
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: body_of(send(), status), range(4))
    assert others == [first] * 3
    return first


def edit(server, draft, token, sheet, key, **params):
    headers = {"Idempotency-Key": key}
    return server.request("PUT", f"/drafts/{draft['id']}", token, headers, json=sheet, params=params)


@pytest.mark.parametrize("route", ["/matches", "/drafts"])
def test_a_retry_gets_the_first_answer_and_restores_no_replaced_token(server, key, route):
    def create(setup=DUEL, key=key):
        return server.post(route, ORGANISER_TOKEN, setup, key)

    first = at_once(create, 201)
    path, token = f"{route}/{first['id']}", first["tokens"]["referee"]
    assert server.get(path, token).json()["role"] == "referee"

    server.post(f"{path}/tokens/referee", ORGANISER_TOKEN)
    assert create().json() == first
    assert server.get(path, token).status_code == 401
    assert create(DUEL | {"title": "Another"}).status_code == 409
    assert len({first["id"], *(create(key=other).json()["id"] for other in (f"{key}!", None, None))}) == 4


def test_an_organisers_key_is_no_way_into_their_match_from_the_demo(server, key, monkeypatch):
    monkeypatch.setitem(vars(server.services.site), "demo", True)
    match = server.post("/matches", ORGANISER_TOKEN, DUEL, key).json()
    sparring = at_once(lambda: server.post("/demo/matches", None, {"scenario": "hex-skirmish"}, key), 201)
    assert server.get(f"/matches/{sparring['id']}", sparring["token"]).json()["member"] == "red"
    assert server.get(f"/matches/{match['id']}", sparring["referee"]).json()["role"] == "spectator"
    # Or a later test's bot would play it.
    server.post(f"/matches/{sparring['id']}/declarations", sparring["token"], {"type": "concede"})


@pytest.mark.parametrize("params", [{}, {"revision": 1}])
def test_a_retried_edit_gets_its_newcomers_tokens_and_undoes_no_later_edit(server, draft, key, params):
    first = at_once(lambda: edit(server, draft, ORGANISER_TOKEN, WITH_MIO, key, **params), 200)
    path = f"/drafts/{draft['id']}"
    assert (first["revision"], list(first["tokens"])) == (2, ["mio"])
    assert server.get(path, first["tokens"]["mio"]).json()["member"] == "mio"

    # A key is its caller's own.
    later = edit(server, draft, draft["tokens"]["referee"], WITH_MIO | {"title": "Later"}, key).json()
    assert (later["revision"], later["tokens"]) == (3, {})
    assert edit(server, draft, ORGANISER_TOKEN, WITH_MIO, key, **params).json() == first
    assert edit(server, draft, ORGANISER_TOKEN, DUEL, key).status_code == 409
    assert server.get(path, ORGANISER_TOKEN).json()["title"] == "Later"


def test_a_retried_start_gets_the_first_commit_even_once_play_has_gone_on(server, draft, key):
    def start(key=key, by="referee"):
        return server.post(f"/drafts/{draft['id']}/start", draft["tokens"][by], key=key, revision=1)

    first = at_once(start, 201)
    played = server.post(
        f"/matches/{draft['id']}/declarations", draft["tokens"]["aoi"], {"type": "end_phase"}
    )
    assert played.json()["events"][0]["seq"] == first["receipt"]["seq"] + 1
    assert start().json() == first
    assert (start("another").status_code, start(by="aoi").status_code) == (409, 403)
