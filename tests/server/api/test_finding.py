"""Scores in the match list, its order of closeness, and players' records."""

import pytest

from server.matches.scores import score_of
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.postgres import migrated_database, query
from tests.support.servers import threaded_server
from tests.support.sheets import END_PHASE
from tests.support.table import DOLLS, HEXES, MACHINES, Table, blue, red, setup_sheet
from tests.support.tournaments import RemoteTournament, team

PHASES = 4
CONCEDE = {"type": "concede", "side": "blue"}


@pytest.fixture(scope="module")
def shared(postgres_url):
    with migrated_database(postgres_url) as url, threaded_server(url) as server:
        yield server


@pytest.fixture
def server(shared):
    """What earlier tests made is withdrawn."""
    query(shared.database_url, "UPDATE matches SET private = true")
    query(shared.database_url, "UPDATE tournaments SET private = true")
    return shared


def carriers_left(hp):
    return [
        {"type": "set_carrier", "side": side, "hp": left}
        for side, left in zip(("red", "blue"), hp, strict=True)
    ]


def battle(server, title, hp, names=("Aoi", "Ren"), *, scenario=DOLLS, phases=PHASES, **fields):
    """One turn, which leaves the carriers with this much of their 99 `hp`."""
    sheet = setup_sheet(scenario, red("a"), blue("b"), board="tape", turn_limit=1, title=title, **fields)
    sheet["players"] = [player | {"name": name} for player, name in zip(sheet["players"], names, strict=True)]
    match = server.create(sheet)
    match.rule(corrections=carriers_left(hp))
    for _ in range(phases):
        match.declare(END_PHASE)
    server.clock.advance(1)
    return match


def listed(server, token=None, **params):
    return body_of(server.get("/matches", token, **params), 200)["matches"]


def titles(server, token=None, **params):
    return [match["title"] for match in listed(server, token, **params)]


def record(server, name, token=None):
    return body_of(server.get("/player", token, name=name), 200)


def results(tally):
    return tally["won"], tally["drawn"], tally["lost"]


def head_to_head(server, name):
    return {each["name"]: results(each["tally"]) for each in record(server, name)["opponents"]}


@pytest.mark.parametrize(
    ("hp", "closeness"), [((9, 0), 90), ((89, 79), 50), ((59, 19), 50), ((99, 98), 0), ((0, 0), 100)]
)
def test_closeness_is_the_lighter_loss_as_a_percentage_of_the_heavier(hp, closeness):
    table = Table(DOLLS, red("a"), blue("b"), board="tape", turn_limit=1)
    assert score_of(table.ruling(corrections=carriers_left(hp)).match).closeness is None
    assert score_of(table.end_turn().match).closeness == closeness


@pytest.mark.parametrize("scenario", [HEXES, MACHINES])
def test_where_no_carrier_was_hit_closeness_goes_by_the_share_of_each_sides_units(scenario):
    units = [red("a"), red("b"), blue("c"), blue("d"), blue("e"), blue("f")]
    table = Table(scenario, *units, turn_limit=1, **({} if scenario == HEXES else {"board": "tape"}))
    table.ruling(corrections=[{"type": "set_unit", "unit": unit, "out": True} for unit in "acde"])
    # Red lost a half, and Blue three quarters.
    assert score_of(table.end_turn().match).closeness == 66


def test_the_list_has_the_score_as_play_goes_on(server):
    match = battle(server, "Bout", (80, 70), phases=0)
    match.rule(corrections=[{"type": "set_unit", "unit": "b", "out": True}])
    score = {"turns": 1, "kills": {"red": 1, "blue": 0}, "carrier_hp": {"red": 80, "blue": 70}}
    assert [each["score"] for each in listed(server)] == [score | {"closeness": None}]
    while not match.state()["result"]:
        match.declare(END_PHASE)
    assert listed(server) == [match.get("").json()["match"]]
    assert listed(server)[0]["score"] == score | {"closeness": 100 * 19 // 29}


def test_the_closest_come_first_and_those_that_were_not_played_out_last(server):
    battle(server, "Half", (89, 79))
    battle(server, "Nine tenths", (9, 0), scenario=MACHINES)
    battle(server, "Conceded", (50, 50), phases=0).declare(CONCEDE)
    battle(server, "Rout", (99, 0))
    battle(server, "No shot", (99, 99))
    closest = ["Nine tenths", "Half", "Rout", "No shot", "Conceded"]
    assert titles(server, sort="closest") == closest
    assert titles(server, sort="closest", scenario=DOLLS) == closest[1:]
    assert titles(server, scenario=MACHINES) == ["Nine tenths"]
    for more in ({}, {"q": "aoi"}, {"name": "aoi"}):
        first = server.get("/matches", sort="closest", limit=2, **more).json()
        assert titles(server, sort="closest", before=first["next"], **more) == closest[2:]


def test_a_record_goes_by_the_whole_name_however_it_is_typed(server, monkeypatch):
    battle(server, "Won", (9, 0), ("Ann A", "山田 太郎"))
    battle(server, "Lost", (9, 0), ("山田太郎", "ＡＮＮ　ａ"), scenario=MACHINES)
    battle(server, "Namesake", (9, 0), ("Anna", "Ren"))
    battle(server, "Herself", (9, 0), ("Ann A", "ann a"))
    battle(server, "Both forfeit", (9, 9), ("Ann A", "Ren"), phases=0).rule(
        result={"winner": None, "forfeit": True}
    )
    battle(server, "Drawn", (9, 9), ("Ren", "Ann A"))
    battle(server, "Playing", (9, 0), ("Ann A", "Ren"), phases=0)
    ann = record(server, " ann  a")
    assert (ann["name"], results(ann["total"])) == ("Ann A", (1, 1, 2))
    assert {name: results(each) for name, each in ann["scenarios"].items()} == {
        DOLLS: (1, 1, 1),
        MACHINES: (0, 0, 1),
    }
    assert head_to_head(server, "Ann A") == {"Ren": (0, 1, 1), "山田太郎": (1, 0, 1)}
    sides = {"Drawn": "blue", "Both forfeit": "red", "Herself": None, "Lost": "blue", "Won": "red"}
    for searched_first in (400, 1):
        monkeypatch.setattr("server.store.listings.SEARCHED_FIRST", searched_first)
        found = listed(server, name="ANN A", status="finished")
        assert [(each["title"], each.get("named_side")) for each in found] == list(sides.items())


def test_a_players_page_is_sent_with_their_name_and_record(server):
    battle(server, "Won", (9, 0), ("<葵>", "Ren"))
    assert "<title>&lt;葵&gt; · Flattop</title>" in server.http.get("/player?name=＜葵＞").text
    assert "1戦1勝0分0敗。" in server.http.get("/player?name=<葵>").text
    assert "Played 1: won 0, drawn 0, lost 1." in server.http.get("/player?name=ren").text
    assert "<title>Flattop</title>" in server.http.get("/player?name=nobody").text


def test_stock_names_are_nobodys_and_any_other_name_is_only_text(server):
    odd = "ﷺ" * 100 + '/?{"a",%}\\'
    battle(server, "Stock", (9, 0), (None, odd))
    battle(server, "Typed", (9, 0), ("赤軍プレイヤー２", odd))
    assert (results(record(server, odd)["total"]), head_to_head(server, odd)) == ((0, 0, 2), {})
    for name in ("Red player 1", "red-1", "赤軍プレイヤー2", "", " ", "\0"):
        assert (server.get("/player", name=name).status_code, titles(server, name=name)) == (404, [])


def final(server):
    cup = RemoteTournament(server)
    for name, pilot in (("Gulls", "Aoi"), ("Terns", "Ren")):
        cup.commit("teams", team(name.lower(), name=name, players=[{"id": "pilot", "name": pilot}]))
    return cup, *cup.pair()


def test_teams_meet_teams_and_a_slip_counts_in_place_of_its_match(server):
    final(server)[1].win("gulls")
    cup, fixture = final(server)
    terns, gulls = ("red", "blue") if fixture.red == "terns" else ("blue", "red")
    body_of(cup.report(fixture, terns, kills={terns: 3, gulls: 2}), 201)
    fixture.win("gulls")

    found = record(server, "gulls")
    assert found["total"] == {"won": 1, "drawn": 0, "lost": 1, "kills": 1 + 2, "kills_against": 3}
    assert [[slip["result"] for slip in each["slips"]] for each in found["tournaments"]] == [["lost"], []]
    assert head_to_head(server, "Gulls") == {"Terns": (1, 0, 1)}
    assert head_to_head(server, "Ren") == {"Aoi": (0, 0, 1)}

    cup.set_private(True)
    assert head_to_head(server, "Gulls") == {"Terns": (1, 0, 0)}


def test_a_private_withdrawn_or_delayed_match_gives_nothing_away(server):
    battle(server, "Tight", (9, 0))
    battle(server, "Rout", (99, 0))
    delayed = battle(server, "Delayed", (99, 99), phases=0, spectator_delay_s=600)

    def seen(*hidden):
        lists = [{}, {"sort": "closest"}, {"name": "Aoi"}, {"name": "Mole"}, {"name": "Latecomer"}]
        lists += [{"sort": "closest", "before": each} for each in hidden]
        answers = [server.get("/matches", **params) for params in lists]
        answers += [server.get("/player", name=name) for name in ("Aoi", "Mole", "Latecomer")]
        answers += [server.http.get("/player", params={"name": name}) for name in ("Aoi", "Mole")]
        return [(answer.status_code, answer.text) for answer in answers]

    before = seen(*["00000000-0000-4000-8000-000000000000"] * 2)
    private = battle(server, "Private", (89, 79), ("AOI", "Mole"), private=True)
    withdrawn = battle(server, "Withdrawn", (89, 79), ("Mole", "aoi"))
    assert results(record(server, "Aoi")["total"]) == (2, 0, 1)
    withdrawn.set_private(True)
    latecomer = {"type": "add_player", "player": {"id": "late", "name": "Latecomer", "side": "red"}}
    delayed.rule(corrections=[*carriers_left((40, 30)), latecomer])
    assert seen(private.id, withdrawn.id) == before
    assert listed(server, status="live")[0]["score"] is None

    own = private.tokens["red-1"]
    assert results(record(server, "Aoi", own)["total"]) == (3, 0, 0)
    assert titles(server, own, sort="closest", before=private.id, status="finished") == ["Rout"]
    assert results(record(server, "Mole", ORGANISER_TOKEN)["total"]) == (1, 0, 1)
