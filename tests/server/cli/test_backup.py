"""Backup, restore, resume and rebuild."""

import json
import os
import stat
import subprocess
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

from domain.record.receipt import Receipt
from server.cli.main import main
from server.postgres import binaries
from server.postgres.embedded import embedded_postgres
from server.store import resumptions, snapshots
from server.store.schema import migrate
from tests.support.client import ORGANISER_TOKEN, RemoteMatch
from tests.support.load import await_progress, declaring, verified
from tests.support.postgres import query, scratch_database
from tests.support.servers import SIGNING_KEY, server_process, threaded_server
from tests.support.sheets import DUEL, END_PHASE, SHOOT, duel_on_server_dice
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

RESUMPTION = ["match_resumed", "dice_revealed", "dice_committed"]
LISTINGS_SHAPE = """
    SELECT indexdef FROM pg_indexes WHERE tablename = 'listings'
    UNION SELECT (column_name, udt_name, is_nullable, collation_name, column_default)::text
    FROM information_schema.columns WHERE table_name = 'listings' ORDER BY 1
"""


class Saved(NamedTuple):
    """`duel` was at event `seq`, and went on to a shot that the backup lacks. `busy` was being played."""

    file: Path
    duel: RemoteMatch
    seq: int
    finished: RemoteMatch
    busy: RemoteMatch
    cup: RemoteTournament
    version: int


def flattop(*words):
    return main([str(word) for word in words])


def types_after(match, seq):
    return [event["type"] for event in match.events(after=seq)]


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FLATTOP_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def external(postgres_url, monkeypatch):
    with scratch_database(postgres_url) as url:
        monkeypatch.setenv("FLATTOP_DATABASE_URL", url)
        yield url


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """From a server that is running on its embedded Postgres."""
    data, file = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("safe") / "backup.zip"
    (data / "signing-key").write_text(SIGNING_KEY.hex())
    (data / "organiser-token").write_text(ORGANISER_TOKEN)
    file.write_text("An older file, which anybody may read.")
    with embedded_postgres(data) as url, pytest.MonkeyPatch.context() as patch:
        patch.delenv("FLATTOP_DATABASE_URL", raising=False)
        migrate(url)
        with threaded_server(url) as server:
            duel, finished, busy = (duel_on_server_dice(server, title="決勝\\N") for _ in range(3))
            finished.declare({"type": "concede"}, by="aoi")
            cup, seq = RemoteTournament(server, "ab"), duel.state()["seq"]
            server.post("/setups", ORGANISER_TOKEN, {"name": "春\\N", "setup": DUEL})
            with declaring([busy]) as declarers:
                await_progress(declarers)
                assert flattop("backup", "--data", data, "--out", file) == 0
            duel.declare(SHOOT, by="aoi")
    return Saved(file, duel, seq, finished, busy, cup, int((data / "postgres/PG_VERSION").read_text()))


def test_only_its_owner_can_read_a_backup(saved):
    assert stat.S_IMODE(saved.file.stat().st_mode) == 0o600


def test_a_match_in_progress_plays_on_under_a_new_commitment_on_another_postgres(
    saved, tmp_path, monkeypatch
):
    others = [folder for folder in binaries.bundled_folders() if binaries._version(folder) != saved.version]
    with monkeypatch.context() as patch:
        patch.setattr(binaries, "system_folders", tuple)
        patch.setattr(binaries, "bundled_folders", lambda: others)
        assert flattop("restore", saved.file, "--data", tmp_path) == 0
    with server_process(tmp_path, FLATTOP_ORGANISER_TOKEN="", FLATTOP_SIGNING_KEY="") as server:
        duel, finished, busy = (match.through(server) for match in (saved.duel, saved.finished, saved.busy))
        assert types_after(duel, saved.seq)[:3] == RESUMPTION
        assert "match_resumed" not in types_after(finished, 0)
        assert duel.post("declarations", SHOOT, by="aoi").status_code == 422
        duel.declare({"type": "ready", "nonce": "c" * 16}, by="aoi")
        duel.declare({"type": "ready", "nonce": "d" * 16}, by="ren")
        receipt = duel.declare(SHOOT, by="aoi")["receipt"]
        duel.rule(result={"winner": None})
        commitments = [e["data"]["commitment"] for e in duel.events() if e["type"] == "dice_committed"]
        assert len(set(commitments)) == 2
        for match in (finished, busy):
            verified(match, key=receipt["key"])
        verified(duel, receipts=[Receipt(**receipt)])
        assert server.get(saved.cup.path, saved.cup.tokens["a"]).json()["member"] == "a"
        assert len(server.get("/matches", ORGANISER_TOKEN).json()["matches"]) == 3
        [kept] = server.get("/setups", ORGANISER_TOKEN).json()["setups"]
        assert server.get(f"/setups/{kept['id']}", ORGANISER_TOKEN).json()["setup"] == DUEL
    assert (tmp_path / "signing-key").read_text().strip() == SIGNING_KEY.hex()


def test_a_restore_that_is_interrupted_is_finished_by_the_server_and_resumes_each_match_once(
    saved, tmp_path, external, monkeypatch
):
    async def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(resumptions, "owe_to_unfinished", interrupt)
        assert flattop("restore", saved.file, "--data", tmp_path) == 130
    assert query(external, "SELECT to_regclass('matches')")[0][0] is None

    # This time one match has been resumed, though that is not yet noted, and the other has not.
    monkeypatch.setattr(resumptions, "settle", interrupt)
    assert flattop("restore", saved.file, "--data", tmp_path) == 130
    with server_process(tmp_path, database_url=external) as server:
        for match in (saved.duel, saved.busy):
            assert types_after(match.through(server), 0).count("match_resumed") == 1


def test_a_restore_overwrites_neither_data_nor_a_signing_key(saved, tmp_path, external, capsys):
    key = tmp_path / "signing-key"
    key.write_text("ab" * 32)
    assert flattop("restore", saved.file, "--data", tmp_path) == 1
    assert "is not the backup's signing key" in capsys.readouterr().err
    assert key.read_text() == "ab" * 32

    key.unlink()
    assert flattop("restore", saved.file, "--data", tmp_path) == 0
    assert "Unfinished matches resumed: 2." in capsys.readouterr().out
    heads = query(external, "SELECT * FROM matches ORDER BY 1")
    assert flattop("restore", saved.file, "--data", tmp_path) == 1
    assert "already holds data" in capsys.readouterr().err
    assert query(external, "SELECT * FROM matches ORDER BY 1") == heads


def test_a_backup_can_be_piped_in(saved, tmp_path, external, capsys):
    with subprocess.Popen(["cat", saved.file], stdout=subprocess.PIPE) as cat:
        assert flattop("restore", f"/dev/fd/{cat.stdout.fileno()}", "--data", tmp_path) == 0
    assert "Unfinished matches resumed: 2." in capsys.readouterr().out


def with_manifest(saved, file, change):
    with zipfile.ZipFile(saved.file) as source, zipfile.ZipFile(file, "w") as copy:
        manifest = json.loads(source.read("flattop-backup.json"))
        tables = {name: source.read(name) for name in set(source.namelist()) - {"flattop-backup.json"}}
        change(manifest["layout"], tables)
        copy.writestr("flattop-backup.json", json.dumps(manifest))
        for name, rows in tables.items():
            copy.writestr(name, rows)
    return file


def test_an_older_flattops_backup_is_migrated_and_a_newer_ones_is_refused(saved, tmp_path, external, capsys):
    newer = with_manifest(saved, tmp_path / "new.zip", lambda layout, _: layout.update(revision="999"))
    assert flattop("restore", newer, "--data", tmp_path) == 1
    assert "newer Flattop" in capsys.readouterr().err

    def make_older(layout, files):
        kept = {table: layout["tables"][table] for table in ("matches", "events", "tokens")}
        layout.update(revision="001", tables=kept)
        for table, columns in {"matches": 7, "tokens": 3}.items():
            del kept[table][columns:]
            rows = [row.split(b"\t")[:columns] for row in files[f"tables/{table}.tsv"].splitlines()]
            files[f"tables/{table}.tsv"] = b"".join(b"\t".join(row) + b"\n" for row in rows)

    assert flattop("restore", with_manifest(saved, tmp_path / "old.zip", make_older), "--data", tmp_path) == 0
    assert "Unfinished matches resumed: 2." in capsys.readouterr().out
    assert len(query(external, "SELECT FROM listings")) == 3


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda b: b[:-100], lambda b: b[:200] + bytes(50) + b[250:]]
)
def test_a_damaged_backup_is_refused_before_anything_is_made(saved, tmp_path, damage, capsys):
    (tmp_path / "bad.zip").write_bytes(damage(saved.file.read_bytes()))
    assert flattop("restore", tmp_path / "bad.zip", "--data", tmp_path / "data") == 2
    assert "not a Flattop backup, or is damaged" in capsys.readouterr().err
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("command", [["backup", "--out", "never.zip"], ["resume"], ["rebuild"]])
def test_a_mistyped_folder_is_not_taken_for_a_new_server(tmp_path, command, capsys):
    assert flattop(*command, "--data", tmp_path / "typo") == 1
    assert "holds no server's data" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_backup_covers_every_table(server):
    tables = query(server.database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert {name for (name,) in tables} == {*snapshots.TABLES, "alembic_version"}


def test_a_database_that_was_restored_by_other_means_gets_new_commitments(empty_server, monkeypatch):
    monkeypatch.setenv("FLATTOP_DATABASE_URL", empty_server.database_url)
    duel = duel_on_server_dice(empty_server)
    seq = duel.rule(pause=True)["receipt"]["seq"]
    assert flattop("resume") == 0
    assert types_after(duel, seq) == RESUMPTION


def test_the_match_list_is_rebuilt_after_its_table_is_dropped_under_a_running_server(
    empty_server, monkeypatch
):
    url = empty_server.database_url
    monkeypatch.setenv("FLATTOP_DATABASE_URL", url)
    playing, finished = empty_server.create(DUEL), empty_server.create(DUEL)
    finished.declare({"type": "concede"}, by="aoi")
    listed, shape = empty_server.get("/matches").json(), query(url, LISTINGS_SHAPE)
    query(url, "DROP TABLE listings")
    assert empty_server.get("/matches").status_code == 503
    playing.declare(END_PHASE)
    assert flattop("rebuild") == 0
    assert (empty_server.get("/matches").json(), query(url, LISTINGS_SHAPE)) == (listed, shape)
