import json
import re
import uuid

import pytest

from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import DUEL, END_PHASE, SHOOT


@pytest.fixture(scope="module")
def match(server):
    return server.create(DUEL)


def detail(answer, status):
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json")
    assert answer.json()["status"] == status
    return answer.json()["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "must be JSON"),
        (b'{"seq": 1,', "must be JSON"),
        (b'{"seq": 1, "reason": "\xff"}', "UTF-8"),
        (b'{"seq": 1, "reason": "\\ud800"}', "must be JSON"),
        (b'{"seq": "1", "reason": "x"}', "$.seq"),
        (b'{"seq": 1%b, "reason": "x"}' % (b"0" * 30), "$.seq"),
        (b'{"seq": 1, "reason": "\\u0000"}', "$.reason"),
        (b'{"seq": 1, "reason": "x", "raeson": "x"}', "raeson"),
        (b'{"refused": {"unit": %b' % (b"[" * 100_000), "too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(server, match, body, cause):
    answer = server.request("POST", f"{match.path}/disputes", match.tokens["aoi"], content=body)
    assert cause in detail(answer, 400)


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["with a length", "chunked"])
def test_a_body_over_the_limit_is_told_the_limit(server, wrap):
    answer = server.request("POST", "/matches", ORGANISER_TOKEN, content=wrap(b" " * (2**20 + 1)))
    assert "1048576 bytes" in detail(answer, 413)


@pytest.mark.parametrize(
    ("what", "name", "value"),
    [
        ("state", "at", 0),
        ("state", "at", "x"),
        ("events", "after", 10**30),
        ("events", "limit", 5001),
        ("stream", "after", -1),
        ("export", "format", "pdf"),
    ],
)
def test_a_bad_parameter_is_named(match, what, name, value):
    assert name in detail(match.get(what, **{name: value}), 400)


@pytest.mark.parametrize("key", ["", "k" * 201], ids=["empty", "overlong"])
def test_a_bad_idempotency_key_is_named(server, match, key):
    headers = {"Authorization": f"bearer {match.tokens['aoi']}", "Idempotency-Key": key}
    answer = server.request("POST", f"{match.path}/declarations", headers=headers, json=END_PHASE)
    assert "Idempotency-Key" in detail(answer, 400)


@pytest.mark.parametrize(
    "path", ["/nowhere", "/matches/1/state", "/matches/%00/state", f"/matches/{uuid.UUID(int=0, version=4)}"]
)
def test_what_is_not_there_is_not_found(server, path):
    assert detail(server.get(path), 404)


def test_a_wrong_method_is_told_the_right_one(server, match):
    answer = server.request("PUT", f"{match.path}/state")
    assert detail(answer, 405)
    assert "GET" in answer.headers["allow"]


@pytest.mark.parametrize("header", ["Basic abc", "Bearer", "Bearer wrong", b"Bearer \xe9"])
def test_a_bad_token_is_refused_even_where_none_is_needed(server, match, header):
    answer = server.request("GET", f"{match.path}/state", headers={"Authorization": header})
    assert detail(answer, 401)
    assert answer.headers["www-authenticate"] == "Bearer"


def test_every_fault_in_a_set_up_is_listed_by_field(server):
    setup = json.loads(json.dumps(DUEL))
    for unit in setup["units"]:
        unit["player"] = "nobody"
    answer = server.post("/matches", ORGANISER_TOKEN, setup)
    assert "nobody" in detail(answer, 422)
    assert {"units[0].player", "units[1].player"} <= {fault["field"] for fault in answer.json()["faults"]}


@pytest.mark.parametrize(
    ("accepted", "lang", "japanese"),
    [
        ("", None, False),
        ("ja-JP,en;q=0.8", None, True),
        ("fr, ja;q=0.5, en-GB;q=0.7", None, False),
        ("ja;q=0, ;;q=x", None, False),
        ("ja", "en", False),
        ("en", "ja", True),
    ],
)
def test_a_refusal_is_worded_in_the_callers_language(server, match, accepted, lang, japanese):
    headers, params = {"Accept-Language": accepted}, {"lang": lang} if lang else {}
    path = f"{match.path}/declarations"
    answer = server.request("POST", path, match.tokens["aoi"], headers, json=SHOOT, params=params)
    assert bool(re.search("[ぁ-ん]", detail(answer, 422))) is japanese


def test_an_amendment_that_no_longer_fits_lists_the_entries_in_its_way(server):
    match = server.create(DUEL)
    ended = match.declare(END_PHASE)["events"][0]["seq"]
    moved = match.declare({"type": "move", "unit": "horn", "path": [[2, 0]]})["events"][0]["seq"]
    answer = match.post("rulings", {"reason": "Too soon.", "amend": {"seq": ended}})
    assert detail(answer, 422)
    assert [misfit["seq"] for misfit in answer.json()["misfits"]] == [moved]
