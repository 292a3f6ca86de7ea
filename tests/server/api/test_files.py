import json
import re

import pytest

from domain.model.setup.scenario import ScenarioId
from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import DUEL, EXAMPLES, final_state, part_of


def upload(server, kind, content, token=ORGANISER_TOKEN, **params):
    return server.request("POST", f"/files/{kind}", token, content=content, params=params)


def test_an_uploaded_sheet_comes_back_as_bodies_that_play_the_match(server):
    content = (EXAMPLES / "tape-evening.yaml").read_text("utf-8").encode("cp932")
    clean = upload(server, "sheet", content).json()
    match = server.create(clean["setup"])
    for entry in clean["entries"]:
        body = entry["command"]
        route = f"{body.pop('type')}s" if body["type"] in ("ruling", "dispute") else "declarations"
        assert match.post(route, body, by=entry["by"] or "referee").status_code == 201
    assert part_of(match.state(), final_state("tape-evening")) == final_state("tape-evening")


def test_a_wrong_file_is_a_problem_with_every_line_in_the_callers_language(server):
    answer = upload(server, "sheet", b"titel: a\nfirst:\n  - red", name="cup.yaml", lang="ja")
    assert (answer.status_code, answer.headers["content-type"]) == (422, "application/problem+json")
    assert [fault["line"] for fault in answer.json()["mistakes"]] == [1, 3]
    assert answer.json()["detail"].startswith("cup.yaml:1: `titel` というキー")


def test_a_set_up_file_comes_back_with_just_the_keys_that_it_states(server):
    # With the stock roster, so low a limit would be a fault.
    content = b"Private: no\npoint limit: 1\ntitle:\nhouse: {unit_hp: 6}"
    assert upload(server, "setup", content).json() == {
        "private": False,
        "point_limit": 1,
        "house": {"unit_hp": 6},
    }
    assert upload(server, "setup", b"setup: {first: null}\ndeclarations: []").json() == {"first": None}


@pytest.mark.parametrize("wrong", [b"titel: a", b"tables: {aim: {head: -4}}"])
def test_a_set_up_file_is_refused_for_what_no_form_can_mend(server, wrong):
    answer = upload(server, "setup", b"dice: table\n" + wrong)
    assert (answer.status_code, {fault["line"] for fault in answer.json()["mistakes"]}) == (422, {2})


def test_a_roster_says_which_columns_it_uses(server):
    answer = upload(server, "roster", b"gear,side,name,player\npistol,,Alice,Aoi\n,,Bea,Aoi")
    assert answer.json()["columns"] == ["player", "name", "gear"]


def test_a_form_is_given_the_ids_that_a_roster_file_is(server):
    names = ["葵", "ゆうき", "ユウキ", "Zoë Ito", "Referee"]
    roster = upload(server, "roster", "\n".join(["player,name", *(f"{name},u" for name in names)]).encode())
    made = server.http.post("/ids", json={"kind": "player", "names": names, "taken": []}).json()
    assert made == [player["id"] for player in roster.json()["players"]]
    assert made == ["player-77ecd8", "yuuki", "yuuki-2", "zoe-ito", "referee-2"]
    assert server.http.post("/ids", json={"kind": "team", "names": ["A"], "taken": ["a"]}).json() == ["a-2"]


def test_only_a_file_that_can_hold_a_key_is_told_of_it(server):
    players = [{"id": "aoi", "side": "red"}, {"id": "ren", "side": "blue"}]
    unit = {"id": "a", "player": "aoi", "scale": 30, "weapons": [{"id": "gun"}]}
    setup = {"players": players, "units": [unit]}
    for lang in ("en", "ja"):
        review = server.request("POST", "/reviews", ORGANISER_TOKEN, json=setup, params={"lang": lang})
        told = [fault["detail"] for fault in review.json()["faults"]]
        assert len(set(told)) == 6
        assert set(re.findall("[“「](.*?)[”」]", " ".join(told))) == {"a", "gun"}
    keys = re.findall("`(.*?)`", upload(server, "sheet", json.dumps(setup).encode()).json()["detail"])
    assert sorted(keys) == ["parts.torso", "pilot", "power", "range", "scale_approved", "stats"]


@pytest.mark.parametrize("scenario", ScenarioId)
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_uploads_as_a_match_and_as_tournament_teams(server, kind, scenario):
    template = server.get("/files/roster-template", format=kind, lang="ja")
    assert template.headers["content-disposition"] == f'attachment; filename="roster.{kind}"'
    roster = upload(server, "roster", template.content).json()
    setup = {"scenario": scenario}
    match = server.create(setup, players=roster["players"], units=roster["units"])
    assert list(match.state()["units"]) == ["arisu", "bea", "kureo"]
    cup = server.post(
        "/tournaments", ORGANISER_TOKEN, {"title": "Cup", "system": "swiss", "setup": setup}
    ).json()
    entered = [
        server.post(f"/tournaments/{cup['id']}/teams", ORGANISER_TOKEN, team) for team in roster["teams"]
    ]
    assert [answer.status_code for answer in entered] == [201, 201]


@pytest.mark.parametrize("kind", ["sheet", "setup", "roster"])
def test_only_the_organiser_uploads_and_only_so_much(server, kind):
    referee = server.create(DUEL).tokens["referee"]
    assert [upload(server, kind, b"a", token).status_code for token in (None, referee)] == [401, 403]
    assert upload(server, kind, b"").status_code == 422
    assert upload(server, kind, bytes(2 * 1024 * 1024 + 1)).status_code == 413


def test_a_roster_sent_with_a_set_up_may_name_its_own_catalogue(server):
    def send(**files):
        return server.request("POST", "/files/roster", ORGANISER_TOKEN, files=files)

    roster = "player,name,gear\n葵,アリス,煙幕".encode("cp932")
    setup = "catalogue: {abilities: [{id: smoke, name: 煙幕, manual: true}]}".encode()
    assert upload(server, "roster", roster).status_code == 422
    assert send(roster=roster, setup=setup).json()["units"][0]["abilities"] == ["smoke"]
    assert send(roster=roster, setup=b"catalog: {}").json()["detail"].startswith("setup:1: ")
    assert send(roster=roster).status_code == 400


@pytest.mark.parametrize("boundary", ["", "; boundary=b"])
@pytest.mark.parametrize(
    "body", [b"", b"a,b", b"--b\r\nno header\r\n\r\na", b"--b\r\n\xff: \xff\r\n\r\n\r\n--b--"]
)
def test_a_broken_form_is_a_400(server, boundary, body):
    headers = {"Content-Type": f"multipart/form-data{boundary}"}
    answer = server.request("POST", "/files/roster", ORGANISER_TOKEN, content=body, headers=headers)
    assert answer.status_code == 400


def test_a_catalogue_comes_back_as_a_set_up_takes_it(server):
    template = server.get("/files/catalogue-template?format=xlsx&lang=ja").content
    catalogue = upload(server, "catalogue", template).json()["catalogue"]
    stock = server.get("/catalogue").json()
    assert catalogue == {kind: stock[kind] for kind in ("weapons", "abilities", "models")}
    assert server.create({"catalogue": catalogue}).state()["units"]
    answer = upload(server, "catalogue", b"weapon,rating\nBow,many", name="ours.csv")
    assert (answer.status_code, answer.json()["mistakes"][0]["line"]) == (422, 2)
