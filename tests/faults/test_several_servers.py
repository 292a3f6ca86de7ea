"""Two servers on one new database, the second with two workers. They start, and so migrate, at once."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from typing import NamedTuple

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import ORGANISER_TOKEN, Client
from tests.support.load import await_progress, declaring, stored_as_acknowledged
from tests.support.postgres import query, scratch_database
from tests.support.servers import SIGNING_KEY, ServerProcess, server_process
from tests.support.sheets import ADVANCE, DUEL, END_PHASE
from tests.support.waiting import eventually, has_ended

pytestmark = pytest.mark.slow

CUT_NOTICES = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND query ~ '^(LISTEN|SELECT pg_notify)'
"""


class Pair(NamedTuple):
    one: ServerProcess
    two: ServerProcess
    database_url: str
    metrics_url: str

    def samples(self, name):
        families = text_string_to_metric_families(httpx.get(self.metrics_url, trust_env=False).text)
        return [sample for family in families for sample in family.samples if sample.name == name]

    def total(self, name, **labels):
        return sum(s.value for s in self.samples(name) if labels.items() <= s.labels.items())

    def first_and_other_worker(self):
        first = psutil.Process(self.two.process.pid)
        return first, next(child for child in first.children() if "spawn_main" in " ".join(child.cmdline()))

    def connect_to_each_worker(self, stack):
        """A worker that is suspended takes no connection, and a client keeps the one that it has."""
        clients = []
        for worker in self.first_and_other_worker():
            clients.append(stack.enter_context(Client(self.two.url)))
            worker.suspend()
            try:
                clients[-1].get("/key")
            finally:
                worker.resume()
        return clients


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres_url):
    data = tmp_path_factory.mktemp("data")
    with scratch_database(postgres_url) as url, ExitStack() as stack, ThreadPoolExecutor() as threads:
        starting = [
            server_process(data, database_url=url, FLATTOP_LOG="info"),
            server_process(data, "--workers", "2", "--metrics", "0", database_url=url),
        ]
        one, two = threads.map(stack.enter_context, starting)
        port = two.wait_for(r"Metrics are on port (\d+) of 127.0.0.1")[1]
        yield Pair(one, two, url, f"http://127.0.0.1:{port}/metrics")


def test_players_race_on_every_process_and_its_spectators_miss_nothing_though_notices_are_cut(pair):
    match = pair.one.create(DUEL)
    start = match.state()["seq"]
    with ExitStack() as stack:
        watched, played = ([pair.one, *pair.connect_to_each_worker(stack)] for _ in range(2))
        streams = [stack.enter_context(match.through(client).stream(after=start)) for client in watched]
        with declaring([match.through(client) for client in played]) as declarers:
            for _ in range(2):
                await_progress(declarers)
                eventually(lambda: query(pair.database_url, CUT_NOTICES))
            await_progress(declarers)
        events = stored_as_acknowledged(match, start, declarers)
        assert [list(islice(stream, len(events))) for stream in streams] == [events] * 3


def test_metrics_add_up_the_workers_and_name_nothing_that_a_caller_sent(pair):
    match = pair.one.create(DUEL, private=True)
    luck = {"method": "GET", "route": "/api/v1/matches/{match_id}/luck", "status": "200"}
    declaring_route = {"method": "POST", "route": "/api/v1/matches/{match_id}/declarations"}
    with ExitStack() as stack:
        for client in pair.connect_to_each_worker(stack):
            match.through(client).get("luck", "aoi")
            match.through(client).post("declarations", ADVANCE)
            client.request("PROPFIND", f"/{match.id}")
            stack.enter_context(match.through(client).stream("aoi"))
        assert pair.total("flattop_request_seconds_count", **luck) == 2
        assert pair.total("flattop_request_seconds_count", method="other", route="other") == 2
        # The first declaration was taken, and the same one again was refused.
        for status in ("201", "422"):
            assert pair.total("flattop_request_seconds_count", **declaring_route, status=status) >= 1
        eventually(lambda: pair.total("flattop_streams") == 2)
    assert match.id not in httpx.get(pair.metrics_url, trust_env=False).text
    assert pair.two.http.get("/metrics").status_code == 404


def test_the_log_is_json_and_holds_no_secret(pair):
    match = pair.one.create(DUEL, dice="server")
    pair.one.get("/rules/the-callers-own-words")
    match.get("luck", "aoi", token_by_mistake=match.tokens["aoi"])
    entry = json.loads(pair.one.wait_for(rf"^.*/luck.*{match.id}.*")[0])
    assert (entry["level"], entry["method"], entry["status"]) == ("info", "GET", 200)
    [(seed,)] = query(pair.database_url, "SELECT seed FROM matches WHERE match_id = $1", match.id)
    secrets = [match.tokens["aoi"], ORGANISER_TOKEN, SIGNING_KEY.hex(), seed.hex(), "own-words"]
    assert [secret for secret in secrets if secret in "".join(pair.one.printed)] == []


def test_a_worker_that_is_killed_is_replaced(pair):
    match = pair.one.create(DUEL)
    eventually(lambda: pair.total("flattop_workers") == 2)
    pair.first_and_other_worker()[1].kill()
    pair.two.wait_for("A worker died")
    eventually(lambda: (pair.total("flattop_worker_starts_total"), pair.total("flattop_workers")) == (3, 2))
    with ExitStack() as stack:
        for client in pair.connect_to_each_worker(stack):
            assert match.through(client).declare(END_PHASE)["receipt"]["seq"] == match.state()["seq"]


def test_stopping_ends_every_workers_streams_properly_and_leaves_no_process(pair):
    """This one must come last."""
    match = pair.one.create(DUEL)
    started = psutil.Process(pair.two.process.pid).children()
    with ExitStack() as stack:
        clients = pair.connect_to_each_worker(stack)
        streams = [stack.enter_context(match.through(client).stream()) for client in clients]
        assert [next(stream)["seq"] for stream in streams] == [1, 1]
        rest, already_printed = match.events(after=1), len(pair.two.printed)
        assert (pair.one.stop(signal.SIGTERM), pair.two.stop(signal.SIGINT)) == (0, 0)
        # A stream that had been cut off, rather than ended, would raise here.
        assert [list(stream) for stream in streams] == [rest] * 2
    assert [line for line in pair.two.printed[already_printed:] if "notices" not in line] == []
    eventually(lambda: all(map(has_ended, started)))
