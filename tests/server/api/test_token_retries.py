"""Reissuing a token and adopting a record, when the first answer is lost."""

import pytest

from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.sheets import DUEL
from tests.support.tournaments import RemoteTournament, team


@pytest.fixture(params=["matches", "drafts", "tournaments"])
def path(request, server):
    if request.param == "tournaments":
        return RemoteTournament(server, ["aoi", "ren"]).path
    return f"/{request.param}/{server.post(f'/{request.param}', ORGANISER_TOKEN, DUEL).json()['id']}"


def test_a_retried_reissue_gets_the_same_token_and_undoes_no_later_one(server, path):
    def reissue(key, holder="aoi"):
        return body_of(server.post(f"{path}/tokens/{holder}", ORGANISER_TOKEN, key=key), 201)["token"]

    first = reissue("k")
    assert reissue("k") == first
    assert server.get(path, first).json()["member"] == "aoi"
    assert server.get(path, reissue("k", "ren")).json()["member"] == "ren"

    later = reissue(None)
    assert reissue("k") == first
    assert [server.get(path, token).status_code for token in (first, later)] == [401, 200]


def test_a_referee_may_retry_a_new_colleagues_token_but_learns_none_by_anothers_key(server):
    match = server.create(DUEL)
    match.rule(appoint={"id": "mori"})
    first = body_of(match.post("tokens/mori", key="k"), 201)
    assert match.post("tokens/mori", key="k").json() == first
    assert match.post("tokens/mori", key="other").status_code == 403

    match.post("tokens/mori", by="organiser", key="theirs")
    assert [match.post("tokens/mori", key="theirs").status_code for _ in "12"] == [403, 403]


@pytest.mark.parametrize("kind", ["matches", "drafts"])
def test_a_referee_can_learn_their_own_next_token_beforehand_and_nobody_elses(server, kind):
    own, other = (server.post(f"/{kind}", ORGANISER_TOKEN, DUEL).json() for _ in range(2))
    path, key = f"/{kind}/{own['id']}", "0123456789abcdef" * 2

    def foreseen_in(created):
        headers = {"Authorization": f"Bearer {created['tokens']['referee']}"}
        return server.http.post("/next-token", headers=headers, json={"key": key}).json()["token"]

    foreseen = [foreseen_in(own), foreseen_in(other)]
    assert server.get(path, foreseen[0]).status_code == 401
    server.post(f"{path}/tokens/referee", own["tokens"]["referee"], key=key)
    assert [server.get(path, token).status_code for token in foreseen] == [200, 401]


@pytest.mark.parametrize("kind", ["match", "tournament"])
def test_a_retried_adoption_gets_its_first_answer_whatever_has_happened_since(server, empty_server, kind):
    record = server.create(DUEL) if kind == "match" else RemoteTournament(server, ["aoi", "ren"])
    if kind == "tournament":
        record.pair()
    exported = record.get("export", "organiser").content
    body_of(empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=exported), 200)

    def post(what, body=None, key=None, token=ORGANISER_TOKEN):
        return empty_server.post(f"{record.path}/{what}", token, body, key)

    first = body_of(post("adoption", key="k"), 201)
    referee, aoi = first["tokens"]["referee"], first["tokens"].get("players", first["tokens"])["aoi"]
    if kind == "match":
        body_of(post("rulings", {"reason": "Late.", "appoint": {"id": "mori"}}, token=referee), 201)
    else:
        body_of(post("teams", team("late")), 201)
    post("tokens/aoi")

    assert post("adoption", key="k").json() == first
    assert [empty_server.get(record.path, token).status_code for token in (referee, aoi)] == [200, 401]
    assert [post("adoption", key=key).status_code for key in ("other", None)] == [409, 409]
