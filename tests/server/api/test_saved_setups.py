"""Set-ups that the organiser keeps by name."""

from tests.support.client import ORGANISER_TOKEN

OAR = {"id": "oar", "rating": 2, "melee": True}
CUP = {"scenario": "doll-carrier-battle", "house": {"carrier_hp": 60}, "catalogue": {"weapons": [OAR]}}


def save(server, name, setup, **more):
    return server.request("POST", "/setups", ORGANISER_TOKEN, json={"name": name, "setup": setup, **more})


def test_a_name_holds_one_set_up_which_is_replaced_only_when_asked(server):
    saved = save(server, "春の Cup/2", CUP).json()
    path = f"/setups/{saved['id']}"
    assert save(server, "春の Cup/2", CUP).json() == saved
    assert save(server, "春の　ｃｕｐ/2", {}).status_code == 409
    assert server.get(path, ORGANISER_TOKEN).json() == saved | {"setup": CUP}

    match = server.create(server.get(path, ORGANISER_TOKEN).json()["setup"])
    assert save(server, "春の Cup/2", {}, replace=True).json() == saved
    assert server.get(path, ORGANISER_TOKEN).json()["setup"] == {}
    assert server.get("/setups", ORGANISER_TOKEN).json()["setups"].count(saved) == 1

    assert [server.request("DELETE", path, ORGANISER_TOKEN).status_code for _ in "12"] == [204, 204]
    assert server.get(path, ORGANISER_TOKEN).status_code == 404
    assert match.state()["carriers"]["red"]["hp"] == 60


def test_a_blank_name_and_an_unknown_key_are_refused(server):
    assert [save(server, "\u200b", CUP).status_code, save(server, "Cup", {"hous": {}}).status_code] == [
        400,
        400,
    ]
