"""Declarations over HTTP in 32 matches at once, against a bare route and `eventsourcing`'s saves."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.record.receipt import Receipt
from domain.record.signed_entries import sign_entry
from tests.benchmarks.rig import bare, library
from tests.benchmarks.rig.figures import Figure, in_turns, p99
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import check_answer, connected, request_for

MATCHES = 32
DIFFERENT_MATCHES = 8
ROUNDS = 5
SAVES_A_MATCH = 20
LIBRARY_THREADS = (1, 4)


class Answer(msgspec.Struct):
    receipt: Receipt


class Round(NamedTuple):
    a_second: float
    p99_ms: float


async def play(server, db, *, is_bare=False):
    """Every match is played from its start to its end, each declaration as soon as the last is answered."""
    matches = await new_matches(db)
    scripts = [[request_for(match, commit) for commit in match.to_come] for match in matches]
    async with connected(server, MATCHES) as connections:
        began = time.perf_counter()
        await asyncio.gather(*(c.send_each(script) for c, script in zip(connections, scripts, strict=True)))
        seconds = time.perf_counter() - began
    if not is_bare:
        for match, connection in zip(matches, connections, strict=True):
            for commit, answer in zip(match.to_come, connection.answers, strict=True):
                check_answer(commit, answer)
    return round_of(connections, seconds)


async def play_signed(server, db):
    """A signature covers the hash in the last answer, so signing is timed too, and shares the processors."""

    async def play_one(match, connection):
        keys = {author: Ed25519PrivateKey.generate() for author in match.tokens}
        [(seq, digest)] = await db.fetch("SELECT seq, hash FROM matches WHERE match_id = $1", match.id)
        for commit in match.to_come:
            by, command = commit[0].by, commit[0].event.declaration
            signed = sign_entry(keys[by], match.id, by, command, seq, digest)
            proof = (
                f"Flattop-Key: {signed.key}",
                f"Flattop-Signature: {signed.signature}",
                f"Flattop-Seen: {seq}",
            )
            await connection.send(request_for(match, commit, *proof))
            receipt = msgspec.json.decode(connection.answers[-1], type=Answer).receipt
            seq, digest = receipt.seq, receipt.hash

    matches = await new_matches(db)
    async with connected(server, MATCHES) as connections:
        began = time.perf_counter()
        await asyncio.gather(*map(play_one, matches, connections))
        return round_of(connections, time.perf_counter() - began)


async def new_matches(db):
    return [await store(db, bot_match(n % DIFFERENT_MATCHES), through=1) for n in range(MATCHES)]


def round_of(connections, seconds):
    waits = [ms for connection in connections for ms in connection.milliseconds]
    return Round(len(waits) / seconds, p99(waits))


def save(app, notes, threads):
    """Saves a second. The aggregates stay in memory, so nothing is read."""

    def keep_saving(tally):
        for _ in range(SAVES_A_MATCH):
            for note in notes:
                tally.note(*note)
            app.save(tally)

    tallies = [library.Tally() for _ in range(MATCHES)]
    app.save(*tallies)
    with ThreadPoolExecutor(threads) as pool:
        began = time.perf_counter()
        list(pool.map(keep_saving, tallies))
        return MATCHES * SAVES_A_MATCH / (time.perf_counter() - began)


async def measure(postgres):
    six = bot_match(0)[500:506]
    async with (
        new_database(postgres) as (url, db),
        # Servers on one database hear of each other's commits, which would slow the lone worker.
        new_database(postgres) as (pair_url, pair_db),
        new_database(postgres) as (bare_url, bare_db),
    ):
        with (
            running(flattop, url) as server,
            running(flattop, pair_url, workers=2) as pair,
            running(bare.inserting, bare_url, [recorded.line for recorded in six]) as bare_server,
            library.application(postgres) as app,
        ):
            rounds = await in_turns(
                ROUNDS,
                partial(play, server, db),
                partial(play, bare_server, db, is_bare=True),
                partial(play_signed, server, db),
                partial(play, pair, pair_db),
                *(partial(save, app, library.notes_of(six), threads) for threads in LIBRARY_THREADS),
            )
        [[inserted]] = await bare_db.fetch("SELECT count(*) FROM events")
        [[declared]] = await db.fetch("SELECT count(*) FROM idempotency_keys")
        assert inserted / len(six) == declared / 2

    ours, bares, signed, paired = (Round(*map(median, zip(*each, strict=True))) for each in rounds[:4])
    saves = max(map(median, rounds[4:]))
    work, baseline = f"declarations taken, in {MATCHES} matches at once", ("bare route", bares.a_second)
    return [
        Figure(work, "a second", ours.a_second, *baseline, at_least=0.6),
        Figure(work, "a second", ours.a_second, "`eventsourcing`", saves, at_least=2),
        Figure("the same, signed", "a second", signed.a_second, *baseline),
        Figure("the same, unsigned, with `--workers 2`", "a second", paired.a_second, *baseline),
        Figure("p99 time to answer a declaration", "ms", ours.p99_ms, "bare route", bares.p99_ms, at_most=3),
    ]
