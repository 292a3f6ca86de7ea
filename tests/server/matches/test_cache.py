import gc
from weakref import ref

from domain.projection import project
from server.matches import cache as cache_module
from server.matches.cache import MatchCache
from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL, END_PHASE


def test_the_least_recently_used_match_makes_room_and_can_come_back(server):
    first, second, third = (server.create(DUEL) for _ in range(3))
    cache = MatchCache(server.services.db, server.services.lookups, most_events=2 * first.state()["seq"])
    for match in (first, second, first, third):
        server.run(cache.current(match.id))
    assert [cache.peek(match.id) is not None for match in (first, second, third)] == [True, False, True]
    assert server.run(cache.current(second.id)).match.id == second.id


def test_a_match_that_is_longer_than_the_whole_cache_leaves_room_for_others(server):
    long, short = server.create(DUEL), server.create(DUEL)
    cache = MatchCache(server.services.db, server.services.lookups, most_events=2 * short.state()["seq"])
    for _ in range(8):
        long.declare(END_PHASE)
    for match in (short, long):
        server.run(cache.current(match.id))
    assert cache.peek(short.id)
    assert cache.peek(long.id).head.seq > 2 * short.state()["seq"]


def test_readers_in_passing_share_one_copy_which_goes_when_they_do(server):
    match, cache = server.create(DUEL), MatchCache(server.services.db, server.services.lookups)
    first, second = (server.run(cache.in_passing(match.id)) for _ in range(2))
    assert first is second
    match.set_private(True)
    assert server.run(cache.in_passing(match.id)).head.private
    kept = ref(first)
    del first, second
    gc.collect()
    assert kept() is None


def test_a_look_at_the_past_is_a_replay_from_the_milestone_before_it(server, monkeypatch):
    monkeypatch.setattr(cache_module, "EVENTS_A_MILESTONE", 4)
    monkeypatch.setattr(cache_module, "EVENTS_A_STEP", 2)
    match = server.create(DUEL)
    for declaration in (ADVANCE, END_PHASE, END_PHASE, END_PHASE, END_PHASE):
        match.declare(declaration)
    history = server.run(MatchCache(server.services.db, server.services.lookups).current(match.id)).history
    expected = {seq: project(history.events[:seq]).game for seq in (10, 1, 9, 4, 5, 3, 8, 11)}
    assert {seq: history.match_at(seq).game for seq in expected} == expected
    history.match_at(1)
    history.events[1:8] = [None] * 7
    assert history.match_at(10).game == expected[10]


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
