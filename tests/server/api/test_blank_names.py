"""A new name or title must show something. One that was stored blank stays usable."""

import pytest

from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.sheets import DUEL
from tests.support.tournaments import SCOUT, RemoteTournament, team

BLANKS = [" ", "\u3000\xa0", "\u200b", " \u200d\ufeff", "\u3164", "\u2800", "\ufe0f", "\xad\u202e"]
BLANK = "\u200b"
PLAYERS = [{"id": "aoi", "side": "red", "name": BLANK}, {"id": "ren", "side": "blue"}]


def refused_at(answer):
    detail = body_of(answer, 400)["detail"]
    assert "only spaces or invisible characters" in detail
    return detail.split("`")[1]


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_a_title_that_shows_nothing_is_refused(server, blank):
    assert refused_at(server.post("/matches", ORGANISER_TOKEN, {"title": blank})) == "$.title"


def test_a_reason_that_shows_nothing_is_refused(server):
    assert refused_at(server.create(DUEL).post("rulings", {"reason": BLANK, "pause": True})) == "$.reason"


def test_an_invisible_character_within_a_name_is_kept(server):
    title = "👩\u200d✈\ufe0f"
    assert server.get(server.create(DUEL, title=title).path).json()["match"]["title"] == title


def test_every_route_that_takes_a_name_refuses_a_blank_one(server):
    match, cup = server.create(DUEL), RemoteTournament(server, "a")
    draft = server.post("/drafts", ORGANISER_TOKEN, {}).json()["id"]
    unit = SCOUT | {"name": {"en": "Scout", "ja": BLANK}}
    answers = [
        server.post("/drafts", ORGANISER_TOKEN, {"players": PLAYERS}),
        server.request("PUT", f"/drafts/{draft}", ORGANISER_TOKEN, json={"title": BLANK}),
        server.post("/tournaments", ORGANISER_TOKEN, {"title": BLANK, "system": "swiss"}),
        cup.post("teams", team("b", name=BLANK)),
        cup.post("rosters", team("a", units=[unit])),
        cup.post("referees", {"id": "mori", "name": BLANK}),
        match.post("rulings", {"reason": "Late.", "appoint": {"id": "mori", "name": BLANK}}, by="referee"),
    ]
    fields = ["players[0].name", "title", "title", "name", "units[0].name.ja", "name", "appoint.name"]
    assert [refused_at(answer) for answer in answers] == [f"$.{field}" for field in fields]


@pytest.mark.parametrize(
    ("kind", "content"),
    [("sheet", f"title: {BLANK}"), ("setup", f"title: {BLANK}"), ("roster", "player,name\nAoi,\u3164")],
)
def test_a_file_with_a_blank_name_is_refused(server, kind, content):
    answer = server.request("POST", f"/files/{kind}", ORGANISER_TOKEN, content=content.encode())
    assert "only spaces or invisible characters" in body_of(answer, 422)["detail"]


def test_blank_names_that_were_stored_can_be_edited_around_played_and_imported(
    server, empty_server, monkeypatch
):
    sheet = {"title": " ", "scenario": "doll-carrier-battle", "players": PLAYERS}
    with monkeypatch.context() as release:
        release.setattr("server.api.request.refuse_blank_names", lambda body: None)
        draft = body_of(server.post("/drafts", ORGANISER_TOKEN, sheet), 201)["id"]
        cup = RemoteTournament(server, "a", title=BLANK)
        cup.commit("teams", team("b", name=BLANK))

    edited = sheet | {"turn_limit": 3, "players": PLAYERS[::-1]}
    assert body_of(server.post("/reviews", ORGANISER_TOKEN, edited), 200)["faults"] == []
    body_of(server.request("PUT", f"/drafts/{draft}", ORGANISER_TOKEN, json=edited), 200)
    body_of(server.post(f"/drafts/{draft}/start", ORGANISER_TOKEN), 201)
    cup.commit("rosters", team("b", name=BLANK, players=[]))
    assert len(cup.pair()) == 1

    for path in (f"/matches/{draft}", cup.path):
        exported = server.get(f"{path}/export", ORGANISER_TOKEN).content
        assert empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=exported).is_success
    assert empty_server.get(f"/matches/{draft}").json()["match"]["title"] == " "
    assert empty_server.get(cup.path).json()["tournament"]["title"] == BLANK
