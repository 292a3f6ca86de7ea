"""The installed `flattop.exe`, used as an organiser would use it. `under-wine` runs this."""

import locale
import os
import re
import socket
import struct
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import asyncpg
import psutil
import pytest
from PIL import Image

from server.postgres.embedded import running_url
from tests.support.client import ORGANISER_TOKEN, PATIENCE_S, body_of
from tests.support.postgres import query
from tests.support.servers import ServerProcess
from tests.support.sheets import EXAMPLES, SHOOT, duel_on_server_dice
from tests.support.waiting import eventually, has_ended

FLATTOP = Path(sys.executable).with_name("flattop.exe")
ROOT = Path(__file__).parents[2]
GOLDEN = ROOT / "tests/golden"
ENVIRONMENT = os.environ | {"FLATTOP_ORGANISER_TOKEN": ORGANISER_TOKEN}


def flattop(*words, status=0):
    """What it prints, which must be UTF-8."""
    ended = subprocess.run([FLATTOP, *words], env=ENVIRONMENT, capture_output=True)
    printed = (ended.stdout + ended.stderr).decode("utf-8")
    assert ended.returncode == status, printed
    return printed


@contextmanager
def serving(data, *options):
    command = [FLATTOP, "serve", "--port", "0", "--data", data, *options]
    with subprocess.Popen(
        command, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as process:
        try:
            with ServerProcess(process) as server:
                yield server
        finally:
            process.kill()
    eventually(lambda: not running("postgres.exe"))


def running(program):
    return [one for one in psutil.process_iter(["name"]) if one.info["name"] == program]


def postmaster(data):
    return psutil.Process(int((data / "postgres/postmaster.pid").read_bytes().split()[0]))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """In Shift_JIS, the second byte of 表 is a backslash. 🎲 is in no code page."""
    assert locale.getencoding() in ("cp1252", "cp932")
    folder = tmp_path_factory.mktemp("windows") / "大会 表 🎲"
    folder.mkdir()
    return folder


@pytest.fixture(scope="module")
def data(folder):
    return folder / "データ"


@pytest.fixture(scope="module")
def venue(data):
    with serving(data, "--venue") as server:
        yield server


def test_the_demo_is_killed_and_starts_again_with_nothing_lost_and_nothing_left_running(data):
    before = set(psutil.process_iter())
    with serving(data, "--demo") as server:
        server.wait_for("Another is being played")
        duel = duel_on_server_dice(server, title="決勝 🎲")
        shot = duel.declare(SHOOT, by="aoi", key="k")
        state = duel.state()
        assert "another Flattop is using" in flattop("serve", "--port", "0", "--data", data, status=1)
        started = set(psutil.process_iter()) - before
        assert postmaster(data) in started
        # The Python that serves, and not the launchers above it, which would end what is below them.
        family = psutil.Process(server.process.pid).children(recursive=True)
        [job, *_] = [one for one in family if "server.jobs.child" in one.cmdline()]
        job.parent().kill()
        eventually(lambda: all(map(has_ended, started)))
    with serving(data, "--demo") as server:
        assert duel.through(server).state() == state
        assert duel.through(server).declare(SHOOT, by="aoi", key="k") == shot


async def test_postgres_is_durable_on_loopback_behind_a_password(venue, data):
    url = running_url(data)
    database = await asyncpg.connect(url)
    settings = [await database.fetchval(f"SHOW {name}") for name in ("listen_addresses", "wal_sync_method")]
    await database.close()
    assert settings == ["127.0.0.1", "fsync"]
    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(re.sub(r":\w+@", ":wrong@", url))


def test_pages_streams_and_jobs_work_at_a_venue(venue):
    venue.wait_for(r"On this network, open http://(?!127\.)")
    venue.wait_for("firewall")
    duel = duel_on_server_dice(venue)
    page = venue.http.get(duel.path).text
    script = venue.http.get(re.search(r'src="([^"]+\.js)"', page)[1])
    assert script.headers["content-type"].startswith("text/javascript")
    assert b"\r" not in script.content

    # A phone that drops off as it connects must not stop the listening.
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", venue.http.base_url.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
    assert body_of(duel.get("options", "aoi"), 200)["options"]
    with duel.stream() as events:
        last = duel.declare(SHOOT, by="aoi")["events"][-1]
        assert last in events

    assert Image.open(BytesIO(venue.http.get(f"{duel.path}/preview.png").content)).format == "PNG"
    assert zipfile.ZipFile(BytesIO(duel.get("export", format="xlsx").content)).testzip() is None
    archive = (GOLDEN / "archive.zip").read_bytes()
    assert body_of(venue.http.post("/verify/audit", content=archive), 200)["verdict"] == "consistent"
    assert venue.request("POST", "/imports", ORGANISER_TOKEN, content=archive).is_success
    roster = (EXAMPLES / "roster.csv").read_bytes()
    assert venue.request("POST", "/files/roster", ORGANISER_TOKEN, content=roster).is_success


def test_a_running_server_is_backed_up_and_the_copy_is_restored_and_exported(venue, data, folder):
    backup, copy = folder / "控え.zip", folder / "復元"
    duel = duel_on_server_dice(venue, title="準決勝")
    flattop("backup", "--data", data, "--out", backup)
    flattop("restore", backup, "--data", copy)
    assert not (copy / "postgres/postmaster.pid").exists()  # Postgres was stopped, not killed.
    flattop("import", GOLDEN / "hex-skirmish.jsonl", "--data", data)
    assert "準決勝" in flattop("export", duel.id, "--format", "txt", "--data", copy)
    flattop("export", "--data", data, "--out", folder / "全部.zip")
    flattop("verify", folder / "全部.zip")


def test_postgres_comes_back_by_itself_after_being_killed(venue, data):
    duel, url = duel_on_server_dice(venue), running_url(data)
    killed = postmaster(data)
    killed.kill()
    eventually(lambda: postmaster(data) != killed and query(url, "SELECT 1"), despite=Exception)
    eventually(lambda: duel.post("declarations", SHOOT, "aoi", "k").status_code == 201)


def test_the_offline_commands_read_and_write_japanese_paths_and_text(folder):
    record = folder / "決闘.jsonl"
    assert "決闘.jsonl" in flattop("record", EXAMPLES / "hex-duel.yaml", "--out", record)
    assert "ターン" in flattop("replay", record, "--lang", "ja")
    assert b"\r" not in record.read_bytes()
    for suffix in ("html", "xlsx", "txt", "csv"):
        flattop("export", record, "--lang", "ja", "--out", record.with_suffix(f".{suffix}"))
    assert "ターン" in record.with_suffix(".txt").read_text("utf-8")
    assert flattop("record", EXAMPLES / "hex-duel.yaml", "--out", "/dev/stdout").startswith("{")
    assert "無い.jsonl" in flattop("verify", folder / "無い.jsonl", status=2)
    with record.open():
        refusal = flattop("record", EXAMPLES / "hex-duel.yaml", "--out", record, status=1)
    assert "決闘.jsonl can't be written" in refusal

    flattop("simulate", "--scenario", "hex-skirmish", "--count", "3", "--out", folder / "対戦.zip")
    flattop("verify", folder / "対戦.zip")


def test_a_reader_that_leaves_early_gets_no_error():
    command = [FLATTOP, "replay", GOLDEN / "carrier-battle.jsonl", "--all"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE_S)) == (b"", 141)


def test_what_cannot_work_is_refused_in_one_line(data):
    assert "leave out --workers" in flattop("serve", "--workers", "2", "--data", data, status=2)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port} is taken" in flattop("serve", "--port", port, "--data", data, status=1)
