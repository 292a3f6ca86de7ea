import asyncio
from contextlib import ExitStack
from itertools import islice

import pytest

from server.matches import streams
from server.matches.callers import ANYBODY
from server.matches.pieces import Encoding
from tests.support.sheets import ADVANCE, DUEL, END_PHASE


def next_commit(events, answer):
    return list(islice(events, len(answer["events"]))) == answer["events"]


@pytest.fixture
def no_polling(monkeypatch):
    monkeypatch.setattr(streams, "POLL_S", 3600)


@pytest.fixture
def quick_polling(monkeypatch):
    monkeypatch.setattr(streams, "POLL_S", 0.02)


def test_a_stream_gives_the_past_and_then_each_commit_from_any_server(server, second_server, no_polling):
    match = server.create(DUEL)
    past = match.events()
    with match.stream() as events:
        assert list(islice(events, len(past))) == past
        assert next_commit(events, match.declare(ADVANCE))
        assert next_commit(events, match.through(second_server).declare(END_PHASE))
        assert next_commit(events, match.declare(END_PHASE))


def test_a_stream_resumes_after_the_last_event_id(server):
    with server.create(DUEL).stream(headers={"Last-Event-ID": "1"}, after=0) as events:
        assert next(events)["seq"] == 2


def test_a_delayed_stream_holds_each_commit_back_until_it_is_old_enough(server, quick_polling):
    match = server.create(DUEL, spectator_delay_s=600)
    start = match.state()["seq"]
    with match.stream(after=start) as late, match.stream("ren", after=start) as live:
        moved = match.declare(ADVANCE)
        assert next_commit(live, moved)
        server.clock.advance(601)
        assert next_commit(live, match.declare(END_PHASE))
        assert next_commit(late, moved)
        match.set_private(True)
        assert list(late) == []


def test_withdrawing_a_match_or_revoking_a_token_ends_only_the_streams_that_it_should(server, no_polling):
    match = server.create(DUEL)
    with ExitStack() as stack:
        spectator, aoi, ren = (
            stack.enter_context(match.stream(by, after=match.state()["seq"])) for by in (None, "aoi", "ren")
        )
        match.set_private(True)
        match.post("tokens/aoi")
        assert next_commit(ren, match.declare(ADVANCE))
        assert list(spectator) == list(aoi) == []


def test_a_commit_is_encoded_once_however_many_follow(server):
    match = server.create(DUEL)
    encodings = []

    def encode(_view, after, through):
        encodings.append((after, through))
        yield b"frame"

    async def follow():
        view = await server.services.match_reader.view(match.id, ANYBODY)
        followers = [
            server.services.streams.follow(view, ANYBODY, view.seq, Encoding(encode)) for _ in range(200)
        ]
        frames = asyncio.gather(*map(anext, followers))
        await asyncio.to_thread(match.declare, ADVANCE)
        assert [piece.content for piece in await frames] == [b"frame"] * 200
        for follower in followers:
            await follower.aclose()

    server.run(follow())
    assert len(encodings) == 1
