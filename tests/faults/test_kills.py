import os
import signal
from contextlib import ExitStack, suppress

import psutil
import pytest

from server.store.appends import MOST_IN_A_GROUP
from tests.support.load import await_progress, declaring, stored_as_acknowledged
from tests.support.servers import server_process
from tests.support.sheets import duel_on_server_dice
from tests.support.waiting import eventually, has_ended

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("FLATTOP_TEST_KILLS", "2"))


def kill_postgres(server):
    """The postmaster and every backend, so that none can finish what it was doing."""
    [postmaster] = (
        child for child in psutil.Process(server.process.pid).children() if child.name() == "postgres"
    )
    postmaster.suspend()
    for process in (*postmaster.children(), postmaster):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def await_end(processes):
    eventually(lambda: all(map(has_ended, processes)))


def test_killing_the_server_and_postgres_under_load_loses_and_repeats_nothing(tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(server_process(tmp_path, "--workers", "2"))
        matches = [duel_on_server_dice(server) for _ in range(MOST_IN_A_GROUP)]
        start = matches[0].state()["seq"]
        # Enough matches for appends to share flushes, and in some of them two callers race.
        with declaring(matches + matches[:3]) as declarers:
            for _ in range(ROUNDS):
                await_progress(declarers)
                kill_postgres(server)
                await_progress(declarers)
                orphans = psutil.Process(server.process.pid).children(recursive=True)
                server.stop(signal.SIGKILL)
                await_end(orphans)
                server = stack.enter_context(server_process(tmp_path))
                for declarer in declarers:
                    declarer.match = declarer.match.through(server)
            await_progress(declarers)
        assert set.union(*(declarer.statuses for declarer in declarers)) == {201, 503}
        for match in matches:
            stored_as_acknowledged(match.through(server), start, declarers)


@pytest.mark.slow
def test_ctrl_c_while_a_worker_is_still_loading_prints_no_traceback(tmp_path, database_url):
    with server_process(tmp_path, "--workers", "2", database_url=database_url) as server:
        children = psutil.Process(server.process.pid).children()
        [worker] = (child for child in children if "--multiprocessing-fork" in child.cmdline())
        worker.send_signal(signal.SIGINT)
        assert server.stop() == 0
        assert "Traceback" not in "".join(server.printed)
