"""One caller who takes too much. Bodies and numbers past their limits are in the tests of problems."""

import gc
import socket
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest

from server.api import event_stream, spools
from server.api.routes import evidence, matches
from server.exports import csv_files, reports, workbooks
from server.matches import allowance, rations, streams
from server.matches.callers import ANYBODY
from server.replay import steps as stepping
from tests.support.client import ORGANISER_TOKEN, PATIENCE_S
from tests.support.sheets import ADVANCE, DUEL, END_PHASE
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

FREE = {"type": "standing_order", "unit": "wolf", "order": "never"}


def sent_raw(server, request):
    connection = socket.create_connection((server.http.base_url.host, server.http.base_url.port), PATIENCE_S)
    connection.sendall(request)
    return connection


def read_until(connection, text):
    received = b""
    while text not in received and (more := connection.recv(1 << 16)):
        received += more
    return received


@contextmanager
def in_use(server, ration):
    began, done = Event(), Event()
    with ThreadPoolExecutor(1) as thread:
        job = ration.run(lambda: (began.set(), done.wait(PATIENCE_S)))
        thread.submit(server.run, job)
        began.wait(PATIENCE_S)
        try:
            yield
        finally:
            done.set()


def test_heavy_reading_without_a_token_is_turned_away_while_play_and_watching_go_on(server, monkeypatch):
    monkeypatch.setattr(rations, "PATIENCE_S", 0.01)
    match = server.create(DUEL)

    def heavy_reading(by):
        reads = ("cases/1", "luck", "entries", "export")
        answers = [*(match.get(what, by) for what in reads), match.get("state", by, at=1)]
        return {answer.status_code for answer in (*answers, match.post("previews", END_PHASE, by))}

    with in_use(server, server.services.rations.of(ANYBODY)):
        assert (heavy_reading(None), heavy_reading("aoi")) == ({429}, {200})
        with match.stream() as events:
            assert next(events)["seq"] == 1
        assert match.declare(ADVANCE, by="aoi")["receipt"]["seq"] == match.state()["seq"]
    eventually(lambda: heavy_reading(None) == {200})


def test_a_caller_who_hangs_up_gives_up_their_place_in_the_ration(server, monkeypatch):
    worked, match, ration = [], server.create(DUEL), server.services.rations.of(ANYBODY)
    monkeypatch.setattr(evidence, "_told_luck", lambda _view, language: worked.append(language))
    with in_use(server, ration):
        with sent_raw(server, f"GET /api/v1{match.path}/luck?lang=ja HTTP/1.1\r\nHost: x\r\n\r\n".encode()):
            eventually(lambda: ration._turn._waiters)
        eventually(lambda: not ration._turn._waiters)
    assert (match.get("luck").status_code, worked) == (200, ["en"])


@pytest.mark.parametrize(
    ("kind", "module"), [("csv", csv_files), ("txt", reports), ("xlsx", workbooks), ("html", stepping)]
)
def test_an_endless_export_holds_up_nobody_and_stops_when_its_caller_goes(server, monkeypatch, kind, module):
    def endless(_rows):
        while True:
            steps.append([])
            yield steps[-1]

    steps, match = [], server.create(DUEL)
    monkeypatch.setattr(module, "in_steps", endless)
    with server.http.stream("GET", f"/api/v1{match.path}/export?format={kind}"):
        eventually(lambda: steps)
        assert match.get("luck").status_code == 200
    eventually(lambda: not spools._open)
    taken = [len(steps) for _ in range(2) if match.get("luck").status_code == 200]
    assert taken[0] == taken[1]


def test_an_export_is_the_same_in_any_number_of_steps(empty_server, monkeypatch):
    for _ in range(2):
        empty_server.create(DUEL).declare(ADVANCE)
    whole = [empty_server.get("/export", format=kind).content for kind in ("csv", "txt")]
    monkeypatch.setattr(stepping, "ROWS_A_STEP", 1)
    assert [empty_server.get("/export", format=kind).content for kind in ("csv", "txt")] == whole


@pytest.mark.parametrize(("path", "status"), [("/verify/audit", 200), ("/api/v1/imports", 422)])
def test_an_upload_is_freed_without_waiting_for_the_garbage_collector(server, monkeypatch, path, status):
    junk, headers = b"{}\n" * 2_000_000, {"Authorization": f"Bearer {ORGANISER_TOKEN}"}
    monkeypatch.setattr(gc, "collect", lambda _generation=2: 0)
    with ExitStack() as stack:
        stack.callback(gc.enable)
        stack.callback(tracemalloc.stop)
        gc.disable()
        tracemalloc.start()
        assert server.http.post(path, content=junk, headers=headers).status_code == status
        eventually(lambda: tracemalloc.get_traced_memory()[0] < len(junk))


def test_a_referees_previews_and_reviews_are_rationed_and_their_rulings_are_not(server, monkeypatch):
    monkeypatch.setattr(rations, "PATIENCE_S", 0.01)
    match = server.create(DUEL)
    token, ruling = match.tokens["referee"], {"reason": "A draw.", "result": {"winner": None}}
    with in_use(server, server.services.rations.of(server.run(server.services.callers.identify(token)))):
        answers = [
            match.post("rulings/previews", ruling),
            match.post("exchanges/previews", {"declaration": END_PHASE}),
            server.post("/reviews", token, DUEL),
            match.post("rulings", ruling),
        ]
    assert [answer.status_code for answer in answers] == [429, 429, 429, 201]


def test_a_stranger_cannot_have_a_match_replayed_by_writing_to_it(server):
    match, private = server.create(DUEL), server.create(DUEL, private=True)
    stranger = server.create(DUEL).tokens["aoi"]
    writes = [server.post(f"{m.path}/declarations", stranger, ADVANCE) for m in (match, private)]
    assert [answer.status_code for answer in writes] == [403, 404]
    assert [server.services.play.cache.peek(m.id) for m in (match, private)] == [None, None]


def test_a_player_cannot_go_on_for_ever_with_free_declarations_or_hold_up_the_others(server):
    match = server.create(DUEL)
    most = 100 + 10 * len(DUEL["units"])
    answers = [match.declare(FREE, by="aoi", key=f"k{number}") for number in range(most)]
    for what, body in (("declarations", FREE), ("disputes", {"seq": 1, "reason": "Again."})):
        refused = match.post(what, body, by="aoi")
        assert (refused.status_code, f"{most} entries in a phase" in refused.text) == (429, True)
    assert f"{most}件" in match.post("declarations", FREE, by="aoi", lang="ja").json()["detail"]
    assert match.declare(FREE, by="aoi", key="k0") == answers[0]
    match.declare(FREE | {"unit": "horn"}, by="ren")
    match.declare(END_PHASE, by="aoi")
    match.declare(FREE, by="aoi")


def test_only_a_referee_can_add_to_a_record_that_has_reached_its_limit(server, monkeypatch):
    match = server.create(DUEL)
    monkeypatch.setattr(allowance, "MOST_EVENTS", match.state()["seq"])
    assert match.post("declarations", END_PHASE, by="aoi").status_code == 429
    match.rule(result={"winner": None})


def test_what_an_amendment_enters_again_does_not_count_towards_the_limit(server, monkeypatch):
    match = server.create(DUEL)
    moved = match.declare(ADVANCE)["events"][0]["seq"]
    for _ in range(4):
        played = match.declare(END_PHASE)["receipt"]["seq"]
    monkeypatch.setattr(allowance, "MOST_EVENTS", played + 1)
    assert match.rule(amend={"seq": moved})["receipt"]["seq"] > played + 8
    assert [match.post("declarations", FREE, by="aoi").status_code for _ in range(2)] == [201, 429]


def test_a_flood_of_disputes_stops_at_ten_and_silences_nobody_else(server):
    match = server.create(DUEL)
    answers = [match.post("disputes", {"seq": 1, "reason": "Again."}, by="aoi") for _ in range(11)]
    assert [answer.status_code for answer in answers] == [201] * 10 + [422]
    match.dispute(1, by="ren")


def test_a_whole_venue_behind_one_address_is_not_a_flood(server):
    match = server.create(DUEL)
    request = f"GET {match.path}/feed HTTP/1.1\r\nHost: venue\r\n\r\n".encode()
    with ExitStack() as stack:
        phones = [stack.enter_context(sent_raw(server, request)) for _ in range(300)]
        assert all(b"match_created" in read_until(phone, b"match_created") for phone in phones)
        last = match.declare(ADVANCE)["receipt"]["hash"].encode()
        assert all(last in read_until(phone, last) for phone in phones)


@pytest.mark.parametrize(
    "path",
    [
        b"/static/../settings.py",
        b"/static/%2e%2e/%2e%2e/settings.py",
        b"/static//etc/hostname",
        b"/static/%00",
        b"/static/" + b"a" * 5000,
        b"/api/v1/rules/%ff%00",
        b"/api/v1/matches?limit=" + b"9" * 5000,
        b"/" + b"a/" * 5000,
        b"/" + b"a" * 100_000,
        b"/\xff\x00",
        b"*",
    ],
    ids=lambda path: repr(path[:30]),
)
def test_an_absurd_path_gets_a_4xx(server, path):
    with sent_raw(server, b"GET %b HTTP/1.1\r\nHost: venue\r\n\r\n" % path) as connection:
        assert read_until(connection, b"\r\n").startswith(b"HTTP/1.1 4")


def test_a_spectator_who_stops_reading_is_dropped_and_holds_nobody_up(empty_server, monkeypatch):
    monkeypatch.setattr(event_stream, "PATIENCE_S", 0.1)
    match, followed = empty_server.create(DUEL), empty_server.services.streams
    start = match.state()["seq"]
    with match.stream(after=start) as reading:
        # For the second spectator, each commit is bigger than the buffers between it and the server.
        monkeypatch.setattr(matches, "record_lines", lambda *_: [bytes(2**24)])
        with match.stream():
            eventually(lambda: followed.followers == 2)

            def is_dropped_as_the_other_keeps_up():
                events = match.declare(END_PHASE)["events"]
                assert [next(reading) for _ in events] == events
                return followed.followers == 1

            eventually(is_dropped_as_the_other_keeps_up)
            assert is_dropped_as_the_other_keeps_up()


def test_streams_past_the_limit_are_refused_until_one_leaves(empty_server, monkeypatch):
    monkeypatch.setattr(streams, "MOST_FOLLOWERS", 1)
    match = empty_server.create(DUEL)
    with match.stream() as events:
        next(events)
        assert match.get("stream").status_code == 429
    eventually(lambda: empty_server.services.streams.followers == 0)
    with match.stream() as events:
        assert next(events)["seq"] == 1
