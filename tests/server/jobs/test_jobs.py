import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest

from domain.audit.commits import commits_of
from domain.projection import project
from domain.text.narration import Language
from server.errors import TooMany, Unavailable
from server.files.faults import FileError
from server.files.sheets import play_sheet
from server.jobs import turns
from server.jobs.child import NICENESS
from server.jobs.files import roster_in
from server.jobs.options import Question, listed
from server.jobs.turns import Jobs
from tests.support.client import body_of
from tests.support.long_jobs import CROWD, asking, job_processes
from tests.support.sheets import ADVANCE, DUEL, EXAMPLES
from tests.support.waiting import eventually, has_ended


def reading(pipe):
    processes = job_processes(psutil.Process())
    return [one for one in processes if pipe in map(Path.resolve, Path(f"/proc/{one.pid}/fd").iterdir())]


@asynccontextmanager
async def stuck(jobs, caller, pipe):
    """A job that reads a pipe, to which nothing is written. Gives its task and its process."""
    os.mkfifo(pipe)
    task = asyncio.create_task(jobs.run(caller, Path.read_bytes, pipe))
    with await asyncio.to_thread(pipe.open, "wb"):
        (process,) = eventually(lambda: reading(pipe))
        try:
            yield task, process
        finally:
            task.cancel()


async def test_a_long_job_holds_up_no_other_and_ends_when_it_is_cancelled(tmp_path):
    jobs = Jobs()
    async with stuck(jobs, "anybody", tmp_path / "pipe") as (task, process):
        assert process.nice() == min(psutil.Process().nice() + NICENESS, 19)
        assert await jobs.run("anybody", int, "7") == 7
        task.cancel()
        await asyncio.to_thread(eventually, lambda: has_ended(process))


async def test_a_caller_whose_places_are_taken_is_refused_and_others_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "MOST_FOR_A_CALLER", 1)
    monkeypatch.setattr(turns, "PATIENCE_S", 0.01)
    jobs = Jobs()
    async with stuck(jobs, "aoi", tmp_path / "pipe") as (task, _):
        with pytest.raises(TooMany):
            await jobs.run("aoi", int)
        assert await jobs.run("ren", int, "7") == 7
    await asyncio.wait([task])
    assert await jobs.run("aoi", int, "8") == 8


async def test_a_process_that_dies_fails_only_its_own_job(tmp_path):
    jobs = Jobs()
    async with stuck(jobs, "aoi", tmp_path / "pipe") as (task, process):
        process.kill()
        with pytest.raises(Unavailable):
            await task
    idle = psutil.Process(await jobs.run("aoi", os.getpid))
    idle.send_signal(signal.SIGKILL)
    await asyncio.to_thread(eventually, lambda: has_ended(idle))
    assert await jobs.run("aoi", os.getpid) != idle.pid


async def test_a_files_faults_come_back_whole_and_a_bug_comes_with_its_traceback():
    content = b"player,name,gear\n" + b"".join(b"Aoi,%d,zzz\n" % number for number in range(150))
    with pytest.raises(FileError) as here:
        roster_in(content, "f", None)
    with pytest.raises(FileError) as there:
        await Jobs().run("aoi", roster_in, content, "f", None)
    assert (str(there.value), there.value.told("ja")) == (str(here.value), here.value.told("ja"))
    with pytest.raises(RuntimeError, match="ValueError: invalid literal"):
        await Jobs().run("aoi", int, "seven")


def test_a_huge_list_of_options_holds_up_nobody_and_stops_when_its_caller_hangs_up(server):
    crowd, duel = server.create(CROWD), server.create(DUEL)
    assert duel.get("options", by="aoi").status_code == 200
    before = {one: sum(one.cpu_times()[:2]) for one in job_processes(psutil.Process())}
    message = f"GET /api/v1{crowd.path}/options?by=referee HTTP/1.1\r\nHost: venue\r\n\r\n".encode()
    with asking(server.http.base_url.port, message) as connection:
        busy = eventually(lambda: [one for one in before if sum(one.cpu_times()[:2]) > before[one] + 0.2])
        assert body_of(server.get(f"{duel.path}/options", None, by="aoi"), 200)["options"]
        duel.declare(ADVANCE, by="aoi")
        connection.setblocking(False)
        with pytest.raises(BlockingIOError):
            connection.recv(1)
    eventually(lambda: has_ended(busy[0]))


@pytest.mark.parametrize("name", ["doll-carriers", "tape-evening"])
def test_options_are_the_same_without_the_history_that_a_job_is_not_sent(name):
    events = play_sheet((EXAMPLES / f"{name}.yaml").read_bytes(), name).events
    lengths = []
    for commit in commits_of(events):
        match = project(events[: commit[-1].seq])
        asked = Question.about(match, next(iter(match.ledger.referees)), None, True, Language.EN)
        whole = Question(**vars(asked) | {"match": match})
        assert listed.__wrapped__(asked) == listed.__wrapped__(whole)
        lengths.append(len(json.loads(listed(asked))))
    assert max(lengths) > 1
