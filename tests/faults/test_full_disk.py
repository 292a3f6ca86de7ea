import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from server.store import disk
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.postgres import query, run_out_of_room
from tests.support.servers import ServerProcess, serve_command, serve_environment
from tests.support.sheets import ADVANCE, DUEL
from tests.support.waiting import eventually

# A mount namespace needs no privilege, and goes when the server does. Postgres won't run as its root.
ON_A_SMALL_DISK = [
    *("unshare", "--map-root-user", "--mount", "sh", "-ec"),
    'mount -t tmpfs -o size=160m tmpfs "$0"; exec unshare --map-user=1000 --map-group=1000 "$@"',
]


def says_it_is_full(answer):
    return answer.status_code == 503 and "disk is full" in answer.json()["detail"]


def test_a_hosts_quota_is_named_by_writes_and_by_health_while_reading_goes_on(empty_server, monkeypatch):
    monkeypatch.setattr(disk, "REMEMBERED_S", 3600)
    match = empty_server.create(DUEL)
    with run_out_of_room(empty_server.database_url):
        assert says_it_is_full(match.post("declarations", ADVANCE, key="k"))
        assert says_it_is_full(empty_server.http.get("/health"))
        assert "ディスクがいっぱい" in match.post("declarations", ADVANCE, lang="ja").json()["detail"]
        assert match.state()["turn"] == 1
    match.declare(ADVANCE, key="k")
    monkeypatch.setattr(disk, "REMEMBERED_S", 0)
    assert empty_server.http.get("/health").status_code == 200


@contextmanager
def server_on_a_small_disk(folder):
    """Also gives the path by which that disk is reached from here."""
    if subprocess.run([*ON_A_SMALL_DISK, folder, "true"]).returncode:
        pytest.skip("this system lets nobody mount a tmpfs of their own")
    command = [*ON_A_SMALL_DISK, folder, *serve_command(folder / "data")]
    environment = serve_environment() | {"TMPDIR": str(folder)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            with ServerProcess(process) as server:
                yield server, Path(f"/proc/{process.pid}/root{folder}")
        finally:
            process.terminate()


@contextmanager
def filled(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(2**20))
    yield
    (folder / "filler").unlink()


@pytest.mark.slow
def test_a_full_disk_is_named_loses_nothing_and_is_recovered_from(tmp_path):
    with server_on_a_small_disk(tmp_path) as (server, small_disk):

        def health():
            return server.http.get("/health")

        def create_until_refused():
            while (answer := server.post("/matches", ORGANISER_TOKEN, DUEL)).status_code == 201:
                matches.append(server.opened(answer))
            return answer

        matches = [server.create(DUEL)]
        assert matches[0].get("export").status_code == 200  # Python settles on TMPDIR at its first use.
        with filled(small_disk):
            eventually(lambda: says_it_is_full(health()))  # Though no write has failed yet.
            assert says_it_is_full(create_until_refused())
            assert matches[0].state()["turn"] == 1
            assert says_it_is_full(matches[0].get("export"))
            assert says_it_is_full(server.get("/export", ORGANISER_TOKEN))
        eventually(lambda: health().status_code == 200)
        matches.append(server.create(DUEL))
        assert server.get("/export", ORGANISER_TOKEN).status_code == 200

        # With no room for its write-ahead log, Postgres itself stops.
        port, socket = (small_disk / "data/postgres/postmaster.pid").read_text().splitlines()[3:5]
        url = f"postgresql://flattop@/postgres?host={socket}&port={port}"
        with filled(small_disk):
            with pytest.raises(Exception, match="No space left"):
                query(url, "SELECT pg_logical_emit_message(true, '', repeat('x', 40000000))")
            assert says_it_is_full(create_until_refused())
            eventually(lambda: says_it_is_full(health()))
        eventually(lambda: health().status_code == 200)
        assert len(body_of(server.get("/matches"), 200)["matches"]) == len(matches)
        for match in matches:
            match.declare(ADVANCE)
