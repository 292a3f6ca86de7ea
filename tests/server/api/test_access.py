import pytest
from litestar import Litestar, get

from server.api.admission import admit
from server.api.contract import Access, contract, contracts
from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, duel_on_server_dice

READS = ("", "state", "events", "export", "stream")
TWO_REFEREES = [{"id": "referee"}, {"id": "second"}]


def test_a_route_with_no_access_rule_is_refused():
    @get("/open")
    async def unguarded() -> None: ...

    with pytest.raises(TypeError, match="GET /open states no access rule"):
        list(contracts(Litestar([unguarded], openapi_config=None, logging_config=None)))


def test_a_route_cannot_replace_the_hook_that_admits_callers():
    async def let_in(request):
        pass

    @get("/open", opt=contract(Access.ORGANISER), before_request=let_in)
    async def unguarded() -> None:
        pass

    with pytest.raises(TypeError, match="/open has a hook of its own"):
        list(contracts(Litestar([unguarded], before_request=admit, openapi_config=None, logging_config=None)))


@pytest.mark.parametrize(
    ("method", "path", "body", "statuses"),
    [
        ("POST", "/matches", DUEL, (401, 403, 403, 403, 201)),
        ("POST", "{}/declarations", END_PHASE, (401, 403, 201, 201, 403)),
        ("POST", "{}/disputes", {"seq": 1, "reason": "No."}, (401, 403, 201, None, 403)),
        ("POST", "{}/rulings", {"reason": "Lunch.", "pause": True}, (401, 403, 422, 201, 403)),
        ("PUT", "{}/privacy", {"private": False}, (401, 403, 403, 403, 200)),
        ("POST", "{}/tokens/ren", None, (401, 403, 403, 201, 201)),
        ("DELETE", "{}/tokens/ren", None, (401, 403, 403, 204, 204)),
    ],
)
def test_each_write_admits_only_its_own_callers(server, method, path, body, statuses):
    match, other = server.create(DUEL), server.create(DUEL)
    tokens = (None, other.tokens["referee"], match.tokens["aoi"], match.tokens["referee"], ORGANISER_TOKEN)
    for token, status in zip(tokens, statuses, strict=True):
        if status:
            assert server.request(method, path.format(match.path), token, json=body).status_code == status


def test_a_private_match_is_like_no_match_to_outsiders_even_when_it_is_over(server):
    match = server.create(DUEL, private=True)
    match.tokens["outsider"] = server.create(DUEL).tokens["aoi"]
    match.declare({"type": "concede", "side": "red"})
    missing = server.get("/matches/00000000-0000-4000-8000-000000000000").json()
    for by in (None, "outsider"):
        assert [match.get(what, by).json() for what in READS] == [missing] * len(READS)
    assert match.post("declarations", END_PHASE, by="outsider").json() == missing
    roles = [match.get("", by).json()["role"] for by in ("aoi", "referee", "organiser")]
    assert roles == ["player", "referee", "organiser"]


def test_the_organiser_publishes_and_withdraws_on_every_server(server, second_server):
    match = server.create(DUEL, private=True)
    match.set_private(False)
    assert match.through(second_server).get("state").status_code == 200
    match.set_private(True)
    assert match.through(second_server).get("state").status_code == 404


def test_a_spectator_sees_whole_commits_once_they_are_old_enough(server):
    match = server.create(DUEL, spectator_delay_s=600)
    set_up = match.events(by="aoi")
    server.clock.advance(400)
    moved = match.declare(ADVANCE)["receipt"]["seq"]
    assert match.events() == set_up
    assert match.state()["units"]["wolf"]["at"] == [-4, 0]
    assert match.get("state", at=moved).status_code == 404
    assert match.get("events", after=len(set_up)).json() == {"events": [], "seq": len(set_up)}
    assert len(match.get("export").content.splitlines()) == len(set_up) + 1
    assert [match.state(by)["seq"] for by in ("ren", "referee", "organiser")] == [moved] * 3
    server.clock.advance(400)
    match.declare(END_PHASE)
    assert match.state()["seq"] == len(set_up)
    server.clock.advance(300)
    assert (match.state()["seq"], match.get("").json()["delay_s"]) == (moved, 600)


def test_finishing_lifts_the_delay(server):
    match = server.create(DUEL, spectator_delay_s=600)
    match.declare({"type": "concede", "side": "red"})
    assert match.state()["result"]["winner"] == "blue"


def test_no_read_gives_anybody_the_seed_and_no_token_is_stored(server):
    match = duel_on_server_dice(server)
    [(seed,)] = query(server.database_url, "SELECT seed FROM matches WHERE match_id = $1", match.id)
    shown = "".join(match.get(what, by).text for what in READS[:-1] for by in match.tokens)
    stored = str(query(server.database_url, "SELECT *, tokens::text FROM tokens WHERE scope = $1", match.id))
    assert seed.hex() not in shown
    assert not [token for token in match.tokens.values() if token and token in shown + stored]


def test_a_reissued_token_replaces_the_old_one_even_on_a_server_that_knew_it(server, second_server):
    match = server.create(DUEL)
    old = match.through(second_server)
    first = old.declare(ADVANCE, by="aoi", key="k")
    match.tokens["aoi"] = match.post("tokens/aoi").json()["token"]
    assert old.post("declarations", END_PHASE, by="aoi").status_code == 401
    assert old.post("declarations", ADVANCE, by="aoi", key="k").status_code == 401
    assert old.get("state", "aoi").status_code == 401
    assert match.declare(ADVANCE, by="aoi", key="k") == first


def test_a_revoked_token_is_good_for_nothing(server):
    match = server.create(DUEL)
    server.request("DELETE", f"{match.path}/tokens/aoi", match.tokens["referee"])
    assert match.post("declarations", END_PHASE, by="aoi").status_code == 401


def test_a_referee_appointed_by_a_ruling_can_be_given_a_token(server):
    match = server.create(DUEL)
    assert match.post("tokens/second").status_code == 404
    match.rule(appoint={"id": "second"})
    match.tokens["second"] = match.post("tokens/second").json()["token"]
    assert match.rule(by="second", pause=True)["events"][0]["by"] == "second"


def test_a_latecomer_can_be_given_a_token_which_ends_with_their_part_in_the_match(server):
    match = server.create(DUEL, private=True)
    match.rule(corrections=[{"type": "add_player", "player": {"id": "late", "side": "red"}}])
    match.tokens["late"] = match.post("tokens/late").json()["token"]
    assert match.get("", "late").json()["member"] == "late"
    assert server.get("/matches", match.tokens["late"], q="late").json()["matches"][0]["id"] == match.id
    match.rule(corrections=[{"type": "withdraw_player", "player": "late"}])
    assert match.get("state", "late").status_code == 404


def test_one_referee_cannot_lock_another_out(server):
    match = server.create(DUEL, referees=TWO_REFEREES)
    assert match.post("tokens/second").status_code == 403
    assert server.request("DELETE", f"{match.path}/tokens/second", match.tokens["referee"]).status_code == 403
    assert match.post("tokens/second", by="organiser").status_code == 201
