from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from server.postgres.embedded import embedded_postgres
from server.store import database
from server.store import heartbeat as heartbeat
from server.store.schema import migrate
from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import query
from tests.support.servers import threaded_server
from tests.support.sheets import ADVANCE, DUEL
from tests.support.waiting import eventually


def test_while_the_database_is_away_callers_get_503_and_streams_wait_for_it(
    live_server, database_url, postgres_url
):
    name = urlsplit(database_url).path.lstrip("/")
    match = live_server.create(DUEL)
    with match.stream(after=match.state()["seq"]) as events:
        query(postgres_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        query(
            postgres_url,
            "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = $1",
            name,
        )
        answers = [
            live_server.http.get("/health"),
            match.get("state"),
            match.post("declarations", ADVANCE, key="k"),
        ]
        assert [(answer.status_code, answer.headers["retry-after"]) for answer in answers] == [(503, "1")] * 3
        assert "データベース" in match.get("state", lang="ja").json()["detail"]
        query(postgres_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        eventually(lambda: live_server.http.get("/health").status_code == 200)
        assert match.declare(ADVANCE, key="k")["events"][0] == next(events)


@pytest.fixture
def endless_timeouts(monkeypatch):
    """So that a 503 shows that the hang was noticed, and not that a statement timed out."""
    monkeypatch.setattr(database, "CONNECT_TIMEOUT_S", 3600)
    monkeypatch.setattr(database, "STATEMENT_TIMEOUT_S", 3600)


@contextmanager
def hung(folder):
    postmaster = psutil.Process(int((folder / "postgres/postmaster.pid").read_text().split()[0]))
    postmaster.suspend()
    processes = [postmaster, *postmaster.children()]
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def test_a_database_that_hangs_is_given_up_on_until_it_answers_again(tmp_path, endless_timeouts):
    with embedded_postgres(tmp_path) as url:
        migrate(url)
        with threaded_server(url) as server, ThreadPoolExecutor(20) as callers:
            match = server.create(DUEL)
            start = match.state()["seq"]
            with hung(tmp_path):
                # More callers than connections, so that they wait in every way that there is.
                calls = [callers.submit(match.post, "declarations", ADVANCE, key="k")]
                calls += [callers.submit(server.http.get, "/health") for _ in range(15)]
                calls += [callers.submit(server.post, "/matches", ORGANISER_TOKEN, DUEL)]
                assert {call.result().status_code for call in calls} == {503}
                assert match.get("state").status_code == 503
            eventually(lambda: server.http.get("/health").status_code == 200)
            assert match.declare(ADVANCE, key="k")["events"] == match.events(after=start)


def test_a_slow_statement_is_not_taken_for_a_hang(server, monkeypatch):
    monkeypatch.setattr(heartbeat, "QUIET_BEATS", 1)
    monkeypatch.setattr(heartbeat, "PROBE_BEATS", 600)
    assert server.run(server.services.db.fetch("SELECT 7 FROM pg_sleep(0.5)"))[0][0] == 7
