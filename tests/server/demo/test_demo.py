import pytest

from domain.audit.verify import verify
from tests.support.client import ORGANISER_TOKEN, RemoteMatch
from tests.support.devices import Device
from tests.support.postgres import migrated_database
from tests.support.servers import server_process
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def staged(server):
    """The ids of the replay and of the live match, once the server has printed them."""
    return [server.wait_for(r"http://\S+/matches/(\S+)")[1] for _ in range(2)]


def challenge(server):
    opened = server.post("/demo/matches", body={"scenario": "hex-skirmish"}).json()
    return RemoteMatch(server, opened["id"], {"red": opened["token"], "referee": opened["referee"]})


@pytest.fixture(scope="module")
def demo(tmp_path_factory, postgres_url):
    """A demo on its second start, with what its first start printed and a match that a visitor began then."""
    with migrated_database(postgres_url) as url:
        with server_process(tmp_path_factory.mktemp("demo"), "--demo", database_url=url) as server:
            first, sparring = staged(server), challenge(server)
        with server_process(tmp_path_factory.mktemp("demo"), "--demo", database_url=url) as server:
            assert staged(server) == first
            yield server, first, sparring.through(server)


def test_it_has_a_replay_of_each_scenario_a_cup_of_six_matches_and_no_copies(demo):
    server, (replay, live), sparring = demo
    finished = server.get("/matches", status="finished").json()["matches"]

    assert {match["scenario"] for match in finished} == {
        "carrier-battle",
        "doll-carrier-battle",
        "hex-skirmish",
    }
    assert len(finished) == 3 + 6
    assert {match["id"] for match in server.get("/matches", status="live").json()["matches"]} == {
        live,
        sparring.id,
    }
    assert verify(server.get(f"/matches/{replay}/export").content.splitlines()).is_consistent


def test_its_carrier_battles_have_named_players_and_a_portrait_of_its_own_for_every_unit(demo):
    server, staged_matches, _ = demo
    for match in (RemoteMatch(server, match_id, {}) for match_id in staged_matches):
        state, shown = match.state(), match.get("portraits").json()
        assert len({player["name"] for player in state["players"].values()}) == len(state["players"])
        assert shown["portraits"].keys() == state["units"].keys()
        assert len(shown["pictures"]) == len(state["units"])


def test_the_cup_is_finished_and_has_one_settled_dispute(demo):
    server = demo[0]
    [cup] = server.get("/tournaments").json()["tournaments"]
    standings = server.get(f"/tournaments/{cup['id']}/standings").json()
    rounds = server.get(f"/tournaments/{cup['id']}/pairings").json()["rounds"]
    ledgers = [
        server.get(f"/matches/{p['match']}/state").json()["ledger"] for r in rounds for p in r["pairings"]
    ]

    assert (standings["finished"], standings["provisional"]) == (True, False)
    assert [case["verdict"] for ledger in ledgers for case in ledger["disputes"]] == ["upheld"]


def test_the_bot_answers_a_visitor_even_after_a_restart(demo):
    sparring = demo[2]
    sparring.declare({"type": "ready", "nonce": "ab" * 8}, "red")
    eventually(lambda: (sparring.state()["phase"] or {}).get("side") == "red")
    sparring.declare({"type": "end_phase"}, "red")
    eventually(lambda: any(event["type"] == "unit_moved" for event in sparring.events()))

    assert {event["by"] for event in sparring.events()} == {"system", "red", "blue"}


def test_the_bot_plays_joint_dice(demo):
    answer = demo[0].post("/demo/matches", body={"scenario": "hex-skirmish", "dice": "joint"}).json()
    match = RemoteMatch(demo[0], answer["id"], {"red": answer["token"]})
    visitor = Device(match, "red")
    visitor.ready()
    eventually(lambda: len(match.state()["ledger"]["commitment"]["sealed"]) == 2)
    eventually(lambda: match.state()["ledger"]["commitment"]["nonces"])
    visitor.share()

    assert match.state()["first"]
    eventually(lambda: visitor.send("declarations", {"type": "concede"}).is_success)
    assert verify(match.get("export").content.splitlines(), signers={"red": {visitor.key}}).is_consistent


def test_another_bot_match_follows_the_last_while_somebody_watches(demo):
    server, (_, live), sparring = demo
    token = server.post(f"/matches/{live}/tokens/referee", ORGANISER_TOKEN).json()["token"]
    RemoteMatch(server, live, {"referee": token}).declare({"type": "concede", "side": "red"})

    def titles():
        return [match["title"] for match in server.get("/matches", status="live").json()["matches"]]

    assert titles() == ["A visitor against the bot"]
    with sparring.stream():
        eventually(lambda: titles() == ["Bot against bot", "A visitor against the bot"])


def test_without_the_demo_nobody_can_start_a_match_unasked(server):
    assert server.post("/demo/matches", body={}).status_code == 404
