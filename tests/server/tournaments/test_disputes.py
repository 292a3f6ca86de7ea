from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.postgres import query
from tests.support.servers import threaded_server
from tests.support.sheets import ADVANCE, DUEL, END_PHASE
from tests.support.tournaments import RemoteTournament

HOUR = 3600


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


def hours(seconds):
    return seconds and round(seconds / HOUR)


def waiting(server, token=ORGANISER_TOKEN, **params):
    """Each match, with whom it waits for, for how many hours so far, and how many they have left."""
    return [
        (
            held["match"],
            [(side["side"], hours(side["waited_s"]), hours(side["left_s"])) for side in held["waiting_for"]],
        )
        for held in body_of(server.get("/waiting", token, **params), 200)["matches"]
    ]


def test_pages_of_disputes_are_asked_for_follow_on_and_replay_no_match(empty_server):
    server = empty_server
    first, second = server.create(DUEL), server.create(DUEL)
    for number, match in enumerate([first, second, first, second, first]):
        server.clock.advance(1)
        match.dispute(1, "aoi", str(number))
    whole = server.get("/disputes", ORGANISER_TOKEN).json()
    assert [*whole] == ["disputes"]
    assert [entry["dispute"]["reason"] for entry in whole["disputes"]] == [*"01234"]
    assert whole["disputes"][-1]["at"] == first.events()[-1]["at"]

    page = server.get("/disputes", ORGANISER_TOKEN, limit=3).json()
    assert (page["disputes"], page["total"]) == (whole["disputes"][:3], 5)
    # Settling one that has been read, even the last, loses none of those that follow.
    first.rule(dispute=page["disputes"][2]["seq"], verdict="dismissed")
    query(server.database_url, "ALTER TABLE events RENAME TO out_of_reach")
    with threaded_server(server.database_url) as cold:
        rest = cold.get("/disputes", ORGANISER_TOKEN, limit=3, before=page["next"]).json()
        assert len(waiting(cold)) == 2
    assert rest == {"disputes": whole["disputes"][3:], "total": 4, "next": None}
    assert server.get("/disputes", ORGANISER_TOKEN, before="\0").status_code == 400


def test_the_queue_says_who_keeps_each_match_waiting_and_for_how_long(empty_server):
    server = empty_server
    league = server.create(DUEL, deadline={"phase_s": 100 * HOUR}, players_enter_dice=True)
    server.clock.advance(10 * HOUR)
    friendly = server.create(DUEL, dice="server")
    server.clock.advance(20 * HOUR)
    league.declare(ADVANCE, "aoi")
    league.dispute(1, "aoi")
    friendly.declare({"type": "ready", "nonce": "a" * 16}, "aoi")
    server.clock.advance(75 * HOUR)
    due = [(league.id, [("red", 105, -5)]), (friendly.id, [("blue", 95, None)])]
    assert waiting(server) == due
    query(server.database_url, "UPDATE matches SET waiting_since = NULL, awaited = NULL")
    server.run(server.services.match_reader.rebuild_list())
    assert waiting(server) == due
    assert waiting(server, league.tokens["referee"]) == due[:1]
    assert waiting(server, league.tokens["aoi"]) == []

    league.declare(END_PHASE | {"side": "red"}, "ren")
    server.clock.advance(HOUR)
    page = server.get("/waiting", ORGANISER_TOKEN, limit=1).json()
    assert (page["total"], page["matches"][0]["waiting_for"][0]["captain"]["id"]) == (2, "ren")
    assert waiting(server, before=page["next"]) == [(league.id, [("blue", 1, 99)])]
    league.rule(pause=True)
    friendly.declare({"type": "concede"}, "ren")
    assert waiting(server) == []


def test_a_match_that_its_tournament_has_set_aside_waits_for_nobody(server):
    cup = RemoteTournament(server, "abcd", deadline={"phase_s": 60})
    reported, played = cup.pair()
    body_of(cup.report(reported, "red"), 201)
    assert [match for match, _ in waiting(server, cup.tokens["referee"])] == [played.id]
