import uuid

import msgspec
import pytest

from domain.model.rulings import Adopt, Resume
from domain.model.setup.sheet import SetupSheet
from domain.setup.resolve import resolve
from server.errors import Conflict
from server.matches.callers import ORGANISER, issue_tokens
from tests.support.client import RemoteMatch
from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL, duel_on_server_dice

SETUP = resolve(msgspec.convert(DUEL | {"private": True}, SetupSheet))


def test_tokens_may_be_issued_before_a_match_begins_and_it_begins_once(server):
    match_id = str(uuid.uuid4())
    match = RemoteMatch(server, match_id, server.run(issue_tokens(server.services.db, match_id, ["aoi"])))
    assert match.post("declarations", ADVANCE, by="aoi").status_code == 404
    server.run(server.services.play.create(SETUP, match_id=match_id))
    assert match.post("declarations", ADVANCE, by="aoi").status_code == 201
    with pytest.raises(Conflict, match="already begun"):
        server.run(server.services.play.create(SETUP, match_id=match_id))


def test_a_tournaments_token_is_good_in_each_of_its_matches_that_the_holder_is_in(server):
    tournament = str(uuid.uuid4())
    tokens = server.run(issue_tokens(server.services.db, tournament, ["aoi", "rival"]))
    for _ in range(2):
        created = server.run(server.services.play.create(SETUP, tournament_id=tournament))
        match = RemoteMatch(server, created.receipt.match, tokens)
        assert match.declare(ADVANCE, by="aoi")["events"][0]["by"] == "aoi"
        assert match.get("state", "rival").status_code == 404
    for holder, count in (("aoi", 2), ("rival", 0)):
        listed = server.get("/matches", tokens[holder]).json()["matches"]
        assert sum(listing["tournament"] == tournament for listing in listed) == count


def test_a_tournaments_referee_cannot_make_a_token_in_a_colleagues_name(server):
    tournament = str(uuid.uuid4())
    tokens = server.run(issue_tokens(server.services.db, tournament, ["referee", "second"]))
    created = server.run(server.services.play.create(SETUP, tournament_id=tournament))
    match = RemoteMatch(server, created.receipt.match, tokens)
    match.rule(appoint={"id": "second"})
    assert match.post("tokens/second").status_code == 403


def test_a_match_does_not_pretend_to_revoke_a_tournaments_token(server):
    tournament = str(uuid.uuid4())
    tokens = server.run(issue_tokens(server.services.db, tournament, ["referee", "aoi"]))
    created = server.run(server.services.play.create(SETUP, tournament_id=tournament))
    path = f"/matches/{created.receipt.match}/tokens/aoi"
    assert server.request("DELETE", path, tokens["referee"]).status_code == 409
    server.post(path, tokens["referee"])
    assert server.request("DELETE", path, tokens["referee"]).status_code == 204


def test_another_servers_match_is_read_only_and_unsigned_until_it_is_adopted(server):
    match = server.create(DUEL)
    query(server.database_url, "UPDATE matches SET origin = 'a laptop' WHERE match_id = $1", match.id)
    assert match.post("declarations", ADVANCE).status_code == 409
    assert b'{"receipt"' not in match.get("export").content
    server.run(server.services.play.commit(match.id, ORGANISER, Adopt("a laptop")))
    assert match.post("declarations", ADVANCE).status_code == 201


def test_resuming_gives_up_the_old_seed_and_stores_a_new_one(server):
    match = duel_on_server_dice(server)
    read_seed = "SELECT seed FROM matches WHERE match_id = $1"
    [(old,)] = query(server.database_url, read_seed, match.id)
    server.run(server.services.play.commit(match.id, ORGANISER, Resume()))
    [(new,)] = query(server.database_url, read_seed, match.id)
    shown = match.get("events").text
    assert (old.hex() in shown, new.hex() in shown) == (True, False)
