from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import ORGANISER_TOKEN, RemoteMatch

PLAYERS = [{"id": "aoi", "name": "葵", "side": "red"}, {"id": "ren", "name": "蓮", "side": "blue"}]
UNITS = [
    {"id": "a", "player": "aoi", "weapons": ["pistol", "large_handgun"]},
    {"id": "b", "player": "ren", "abilities": ["double_missile"]},
]
SETUP = {
    "scenario": "doll-carrier-battle",
    "board": "tape",
    "dice": "table",
    "first": "red",
    "time_limit_s": 3600,
    "players": PLAYERS,
    "units": UNITS,
}


class Draft:
    def __init__(self, server, setup):
        self.created = server.post("/drafts", ORGANISER_TOKEN, setup).json()
        self.server, self.id = server, self.created["id"]
        self.tokens = self.created["tokens"] | {"organiser": ORGANISER_TOKEN}

    def send(self, method, what="", by="referee", body=None, **params):
        return self.server.request(
            method, f"/drafts/{self.id}{what}", self.tokens[by], json=body, params=params
        )


@pytest.fixture
def draft(server):
    return Draft(server, SETUP)


def test_join_links_from_days_before_play_the_match_and_its_clock_starts_with_it(server, draft):
    assert server.get(f"/matches/{draft.id}", draft.tokens["aoi"]).status_code == 404
    server.clock.advance(3 * 86_400)
    assert draft.send("PUT", body=SETUP | {"title": "決勝"}).json()["tokens"] == {}
    started = draft.send("POST", "/start").json()

    match = RemoteMatch(server, draft.id, draft.tokens)
    assert started["events"][0]["data"]["setup"]["title"] == "決勝"
    assert "time_called" not in [
        event["type"] for event in match.declare({"type": "end_phase"}, "aoi")["events"]
    ]
    assert draft.send("GET", by="aoi").json()["started"] is True
    assert (
        draft.send("PUT", body=SETUP).status_code == draft.send("DELETE", by="organiser").status_code == 409
    )


def test_a_faulty_draft_is_kept_with_every_fault_and_its_points_but_cannot_start(server):
    third = {"id": "c", "player": "aoi", "weapons": ["pistle"]}
    draft = Draft(server, SETUP | {"point_limit": 19, "units": [*UNITS, third]})
    review = draft.created["review"]

    assert {fault["field"] for fault in review["faults"]} == {"units[0]", "units[1]", "units[2].weapons[0]"}
    assert (review["player_points"], review["unit_points"]["a"]) == ({"aoi": 20, "ren": 20}, 20)
    assert server.post("/reviews", draft.tokens["referee"], draft.created["setup"]).json() == review
    assert draft.send("POST", "/start").status_code == 422
    assert draft.send("PUT", body=SETUP).json()["review"]["faults"] == []


def test_a_player_who_is_replaced_loses_their_link_and_the_newcomer_gets_one(draft):
    swapped = SETUP | {"players": [PLAYERS[0], {"id": "late", "side": "blue"}]}
    assert list(draft.send("PUT", body=swapped).json()["tokens"]) == ["late"]
    assert [draft.send("GET", by=by).status_code for by in ("aoi", "ren")] == [200, 401]


def test_a_players_link_never_becomes_a_referees(draft):
    promoted = SETUP | {"referees": [{"id": "referee"}, {"id": "ren"}], "players": PLAYERS[:1]}
    assert draft.send("PUT", body=promoted).status_code == 403
    assert list(draft.send("PUT", by="organiser", body=promoted).json()["tokens"]) == ["ren"]
    assert draft.send("GET", by="ren").status_code == 401


def test_only_the_organiser_names_a_head_referee(draft):
    headed = SETUP | {"referees": [{"id": "referee", "head": True}]}
    assert [draft.send("PUT", by=by, body=headed).status_code for by in ("referee", "organiser")] == [
        403,
        200,
    ]


def test_a_player_sees_that_it_waits_and_a_stranger_sees_nothing(server, draft):
    seen = draft.send("GET", by="aoi").json()
    assert (seen["started"], seen["role"], seen["setup"]) == (False, "player", None)
    for method, what in [("PUT", ""), ("POST", "/start"), ("POST", "/tokens/ren")]:
        assert draft.send(method, what, by="aoi", body=SETUP).status_code == 403
    assert server.get(f"/drafts/{draft.id}", Draft(server, SETUP).tokens["referee"]).status_code == 404


def test_an_edit_to_an_old_revision_is_refused_and_racing_starts_make_one_match(draft):
    assert draft.send("PUT", body=SETUP, revision=1).json()["revision"] == 2
    assert draft.send("PUT", body=SETUP, revision=1).status_code == 409
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: draft.send("POST", "/start").status_code, range(4))
    assert sorted(statuses) == [201, 409, 409, 409]


def test_a_lost_link_is_replaced_and_a_discarded_draft_takes_its_links_with_it(server, draft):
    old, draft.tokens["aoi"] = draft.tokens["aoi"], draft.send("POST", "/tokens/aoi").json()["token"]
    assert (server.get(f"/drafts/{draft.id}", old).status_code, draft.send("GET", by="aoi").status_code) == (
        401,
        200,
    )

    assert draft.id in [listed["id"] for listed in server.get("/drafts", ORGANISER_TOKEN).json()["drafts"]]
    assert draft.send("DELETE", by="organiser").status_code == 204
    assert (draft.send("GET", by="organiser").status_code, draft.send("GET").status_code) == (404, 401)
