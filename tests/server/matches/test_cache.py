from server.matches.cache import MatchCache
from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL, END_PHASE


def test_the_least_recently_used_match_makes_room_and_can_come_back(server):
    first, second, third = (server.create(DUEL) for _ in range(3))
    cache = MatchCache(server.services.db, most_events=2 * first.state()["seq"])
    for match in (first, second, first, third):
        server.run(cache.current(match.id))
    assert [cache.peek(match.id) is not None for match in (first, second, third)] == [True, False, True]
    assert server.run(cache.current(second.id)).match.id == second.id


def test_a_database_that_has_gone_back_in_time_is_believed_over_the_cache(server, second_server):
    match = server.create(DUEL)
    head = match.events()[-1]
    match.declare(ADVANCE)
    query(
        server.database_url,
        f"""DO $$ BEGIN
            ALTER TABLE events DISABLE TRIGGER append_only;
            DELETE FROM events WHERE match_id = '{match.id}' AND seq > {head["seq"]};
            UPDATE matches SET seq = {head["seq"]}, hash = '{head["hash"]}' WHERE match_id = '{match.id}';
            ALTER TABLE events ENABLE TRIGGER append_only;
        END $$""",
    )
    for _ in range(2):
        match.through(second_server).declare(END_PHASE)
    assert match.state()["units"]["wolf"]["at"] == [-4, 0]
    assert match.events() == match.through(second_server).events()
