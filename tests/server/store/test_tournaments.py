import pytest

from domain.model.vocabulary import SYSTEM
from domain.record.lines import write_line
from domain.tournament.events import TeamWithdrawn
from server.errors import Conflict
from server.matches.listing import listing_row
from server.store import records, tournaments
from server.store.records import Head
from tests.support.client import ORGANISER_TOKEN
from tests.support.draw import Draw


def take_in(server, events, draw=None):
    async def store():
        async with server.services.db.transaction() as transaction:
            for match in draw.matches.values() if draw else ():
                head = Head(match.id, match.seq, match.hash, None, False, origin="laptop")
                await records.create(transaction, head, draw.records[match.id], listing_row(match, match.at))
            return await tournaments.take_in(transaction, events, private=False, origin="laptop")

    return server.run(store())


def test_a_history_is_taken_in_once_extended_and_left_read_only_and_unsigned(server):
    draw = Draw("ab")
    draw.finish(*draw.pair(), winner="a")
    path = f"/tournaments/{draw.tournament.id}"
    assert [take_in(server, draw.events[:2]), take_in(server, draw.events, draw)] == [2, 2]
    assert [take_in(server, draw.events, draw), take_in(server, draw.events[:1])] == [0, 0]

    history = server.get(f"{path}/events")
    assert b",".join(draw.lines) in history.content
    assert history.json()["receipt"] is None
    assert [row["points"] for row in server.get(f"{path}/standings").json()["rows"]] == [3, 0]
    assert server.post(f"{path}/withdrawals", ORGANISER_TOKEN, {"team": "a"}).status_code == 409


def test_a_fork_is_refused(server):
    draw = Draw("ab")
    take_in(server, draw.events)
    second = draw.events[1]
    with pytest.raises(Conflict, match="from event 3"):
        take_in(server, [*draw.events[:2], write_line(second.hash, 3, second.at, SYSTEM, TeamWithdrawn("a"))])


def test_a_history_without_its_matches_is_not_stored_at_all(server):
    draw = Draw("ab")
    draw.pair()
    with pytest.raises(Conflict, match="not held here"):
        take_in(server, draw.events)
    assert server.get(f"/tournaments/{draw.tournament.id}").status_code == 404
