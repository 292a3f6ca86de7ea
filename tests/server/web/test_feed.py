"""The pages' feed, whose pieces are made once and then sent to everybody who may see them."""

import gzip
import json
from contextlib import contextmanager
from itertools import pairwise

import pytest

from server.matches import pieces
from tests.support.sheets import ADVANCE, DUEL, END_PHASE


@contextmanager
def feed(match, by=None, accept="gzip", **params):
    headers = {"Accept-Encoding": accept} | ({"Authorization": f"Bearer {match.tokens[by]}"} if by else {})
    with match.client.http.stream("GET", f"{match.path}/feed", headers=headers, params=params) as answer:
        yield answer.raise_for_status()


def messages(match, by=None, **options):
    """The frames of each message, as far as the caller may see."""
    last, read = match.state(by)["seq"], [[]]
    with feed(match, by, **options) as answer:
        for line in answer.iter_lines():
            if line.startswith("data: "):
                read[-1] += json.loads(line.removeprefix("data: "))
            elif not line and read[-1]:
                if read[-1][-1]["seq"] >= last:
                    return read
                read.append([])
    raise AssertionError("the feed ended early")


def seqs(read):
    return [frame["seq"] for message in read for frame in message]


@pytest.fixture
def made(monkeypatch):
    """The run of each piece that is made. They are of about four events."""
    runs, make = [], pieces._make

    def noted(encoding, view, after, through):
        runs.append((after, through))
        return make(encoding, view, after, through)

    monkeypatch.setattr(pieces, "EVENTS_A_PIECE", 4)
    monkeypatch.setattr(pieces, "_make", noted)
    return runs


def played(server, **fields):
    match = server.create(DUEL, **fields)
    for declaration in (ADVANCE, *[END_PHASE] * 7):
        match.declare(declaration)
    return match


def test_history_is_encoded_once_whoever_reads_it_and_wherever_they_begin(server, made):
    match = played(server)
    first, runs = messages(match), list(made)
    assert seqs(first) == list(range(1, match.state()["seq"] + 1))
    assert len(runs) > 3
    assert messages(match, "aoi") == messages(match) == first
    assert made == runs

    assert seqs(messages(match, after=1)) == seqs(first)[1:]
    assert made[len(runs) :] == [(1, runs[0][1])]


def test_a_commit_that_is_longer_than_a_piece_is_still_one_message(server, made):
    match = played(server)
    moved = next(event["seq"] for event in match.events() if event["type"] == "declared")
    amendment = [event["seq"] for event in match.rule(amend={"seq": moved})["events"]]
    read = messages(match)
    assert len(amendment) > 12
    assert seqs(read[-1:])[-len(amendment) :] == amendment
    assert all(message[0]["opens"] for message in read)
    assert all(through - after <= 8 for after, through in made)
    assert all(through == after for (_, through), (after, _) in pairwise(made))


def test_a_compressed_feed_is_one_sound_gzip_stream_of_the_same_text(server, made):
    match = played(server)
    with feed(match) as packed, feed(match, accept="identity") as plain:
        last, texts = match.state()["seq"], plain.iter_raw()
        text = b""
        while b"id: %d\n" % last not in text:
            text += next(texts)
        messages(match)
        match.set_private(True)
        assert gzip.decompress(b"".join(packed.iter_raw())) == text + b"".join(texts)
    assert (packed.headers["content-encoding"], packed.headers["cache-control"]) == ("gzip", "no-store")


def test_what_was_encoded_for_a_player_reaches_no_delayed_spectator(server, made):
    match = played(server, spectator_delay_s=100_000)
    shown = match.state()["seq"]
    assert seqs(messages(match, "aoi"))[-1] > shown
    assert seqs(messages(match))[-1] == shown
    with feed(match, after=shown) as answer:
        messages(match)
        match.set_private(True)
        assert b"data:" not in answer.read()


def test_pieces_past_the_limit_are_dropped_and_made_again(empty_server, made, monkeypatch):
    monkeypatch.setattr(pieces, "MOST_BYTES", 3000)
    match = played(empty_server)
    first, runs = messages(match), list(made)
    assert messages(match) == first
    assert made == runs * 2
