from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import query
from tests.support.sheets import DUEL
from tests.support.tournaments import RemoteTournament


def queue(server, token):
    return [entry["match"] for entry in server.get("/disputes", token).json()["disputes"]]


def test_each_referee_has_one_queue_of_their_own_matches_oldest_first(server):
    cup, friendly = RemoteTournament(server, "abcd"), server.create(DUEL)
    first, second = cup.pair()
    for match, by in ((second, second.red), (friendly, "aoi"), (first, first.blue)):
        server.clock.advance(1)
        match.dispute(1, by)
    assert queue(server, cup.tokens["referee"]) == [second.id, first.id]
    assert queue(server, friendly.tokens["referee"]) == [friendly.id]
    assert queue(server, ORGANISER_TOKEN)[-3:] == [second.id, friendly.id, first.id]
    assert queue(server, cup.tokens[second.red]) == []


def test_the_queue_is_rebuilt_from_events(empty_server):
    match = empty_server.create(DUEL)
    match.dispute(1, "aoi")
    query(empty_server.database_url, "TRUNCATE listings")
    assert queue(empty_server, ORGANISER_TOKEN) == []
    empty_server.run(empty_server.services.match_reader.rebuild_list())
    assert queue(empty_server, ORGANISER_TOKEN) == [match.id]
