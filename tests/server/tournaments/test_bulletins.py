"""What is kept of a tournament's notices never outlives a result, a withdrawal or a delay."""

import asyncio
from datetime import timedelta

from server.matches.callers import ANYBODY
from server.tournaments.bulletins import Bulletins
from tests.support.guarded import StoppedClock
from tests.support.postgres import migrated_database
from tests.support.servers import threaded_server
from tests.support.tournaments import RemoteTournament


def board(server, cup, **headers):
    return server.http.get(f"{cup.path}/board", headers=headers)


def test_an_unchanged_board_is_not_sent_again_and_a_changed_one_is_at_once(server):
    cup = RemoteTournament(server, "abcd")
    first, second = cup.pair()
    first.close_in()
    held = {"If-None-Match": board(server, cup).headers["etag"]}
    first.declare({"type": "end_phase"}, by=first.red)
    assert board(server, cup, **held).status_code == 304
    second.concede(second.blue)
    assert board(server, cup, **held).json()["standings"]["rows"][0]["points"] == 3

    second.set_private(True)
    assert second.id not in board(server, cup).text
    assert cup.get("standings", "referee").headers["cache-control"] == "no-store"
    cup.set_private(True)
    assert board(server, cup, **held).status_code == 404


def test_a_delay_that_runs_out_changes_the_board_with_no_new_event(postgres_url):
    with migrated_database(postgres_url) as url, threaded_server(url, clock=StoppedClock()) as server:
        cup = RemoteTournament(server, "ab", spectator_delay_s=60)
        cup.pair()[0].close_in()
        for seconds, has_play in ((59, False), (1, True)):
            server.clock.now += timedelta(seconds=seconds)
            assert board(server, cup).json()["pairings"]["rounds"][0]["pairings"][0]["has_play"] is has_play


def test_a_crowd_shares_one_rendering(server):
    cup, rendered = RemoteTournament(server, "ab"), []

    async def crowd():
        bulletins = Bulletins(server.services.lookups, server.services.tournaments)
        for _ in range(2):
            await asyncio.gather(*(bulletins.read(cup.id, ANYBODY, rendered.append) for _ in range(50)))

    server.run(crowd())
    assert len(rendered) == 1
