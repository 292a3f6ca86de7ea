import uuid
from contextlib import nullcontext

import httpx
import pytest

from server.cli import progress
from server.cli.main import main
from tests.support.client import ORGANISER_TOKEN
from tests.support.porting import as_another_match, as_file, csv_rows, harbour_cup, skirmish, unzipped
from tests.support.servers import SIGNING_KEY, server_process


@pytest.fixture(scope="module")
def match(server):
    return skirmish(server)


@pytest.fixture
def flattop(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    for variable in ("DATABASE_URL", "SIGNING_KEY", "TOKEN"):
        monkeypatch.delenv(f"FLATTOP_{variable}", raising=False)
    monkeypatch.setenv("FLATTOP_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "*")

    def run(*words):
        status = main([str(word) for word in words])
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run


@pytest.fixture
def at_home(server, flattop, monkeypatch):
    monkeypatch.setenv("FLATTOP_DATABASE_URL", server.database_url)
    monkeypatch.setenv("FLATTOP_SIGNING_KEY", SIGNING_KEY.hex())


@pytest.mark.parametrize("kind", ["jsonl", "csv", "txt", "html"])
def test_a_file_converts_with_no_server_to_what_the_route_gives(match, flattop, tmp_path, kind):
    (tmp_path / "final.jsonl").write_bytes(match.get("export").content)
    assert flattop("export", "final.jsonl", "--out", f"out.{kind}", "--lang", "ja")[0] == 0
    assert (tmp_path / f"out.{kind}").read_bytes() == match.get("export", format=kind, lang="ja").content
    assert not (tmp_path / "data").exists()


def test_a_tournament_is_exported_with_progress_and_its_archive_converts(
    server, at_home, flattop, tmp_path, monkeypatch
):
    monkeypatch.setattr(progress, "_LOG_EVERY_S", 0)
    cup = harbour_cup(server)
    status, _, said = flattop("export", cup.id, "--out", "cup.zip")
    assert status == 0
    assert "2 of 4 matches" in said
    assert unzipped((tmp_path / "cup.zip").read_bytes()) == unzipped(cup.get("export").content)
    _, table, _ = flattop("export", "cup.zip", "--table", "standings")
    assert {row["team"]: int(row["points"]) for row in csv_rows(table)} == cup.points()
    assert "--out cup.zip" in flattop("export", cup.id, "--out", "cup.jsonl")[2]


def test_without_the_servers_key_an_export_is_unsigned_and_says_so(match, at_home, flattop, monkeypatch):
    signed = match.get("export").content
    assert flattop("export", match.id)[1] == signed
    monkeypatch.delenv("FLATTOP_SIGNING_KEY")
    _, unsigned, said = flattop("export", match.id)
    assert unsigned.splitlines() == signed.splitlines()[:-1]
    assert "no signing key" in said


def test_a_server_elsewhere_is_reached_by_its_address_and_a_token(
    server, match, flattop, tmp_path, monkeypatch
):
    content = as_file(as_another_match(match.get("export").content))
    (tmp_path / "paper.jsonl").write_bytes(content)
    assert "FLATTOP_TOKEN" in flattop("import", "paper.jsonl", "--server", server.url)[2]
    monkeypatch.setenv("FLATTOP_TOKEN", ORGANISER_TOKEN)
    _, said, _ = flattop("import", "paper.jsonl", "--server", server.url, "--private")
    assert said.endswith(b"private\n")
    match_id = said.split()[2].decode().rstrip(":")
    _, _, warning = flattop("export", match_id, "--server", server.url, "--out", "back.jsonl")
    assert (tmp_path / "back.jsonl").read_bytes() == content
    assert "--private" in warning
    assert "--private" in flattop("export", match_id, "--server", server.url)[2]
    assert (
        "--private" not in flattop("export", match_id, "--server", server.url, "--out", "a.Private.jsonl")[2]
    )
    assert "no match or tournament" in flattop("export", uuid.uuid4(), "--server", server.url)[2]


def test_a_server_elsewhere_gives_the_same_exit_statuses(server, match, flattop, tmp_path, monkeypatch):
    monkeypatch.setenv("FLATTOP_TOKEN", ORGANISER_TOKEN)
    (tmp_path / "bad.jsonl").write_bytes(match.get("export").content.replace(b"Roll again", b"Roll twice"))
    (tmp_path / "notes.txt").write_text("No record")
    statuses = [flattop("import", name, "--server", server.url)[0] for name in ("bad.jsonl", "notes.txt")]
    assert statuses == [1, 2]
    assert "'Nobody'" in flattop("export", "--player", "Nobody", "--server", server.url)[2]


def test_a_file_named_for_something_else_is_pointed_out(flattop, tmp_path):
    (tmp_path / "sheet.yaml").write_text("setup: {}")
    assert "flattop record" in flattop("import", "sheet.yaml")[2]
    assert "or give --format" in flattop("export", "--out", "all.xls")[2]


@pytest.mark.parametrize(
    "flags",
    [
        "--out a.xls",
        "--format jsonl --out a.zip",
        "--format txt --table units",
        "--player Aoi",
        "--data here",
    ],
)
def test_flags_that_do_not_go_together_are_a_mistyped_command(match, flattop, tmp_path, flags):
    (tmp_path / "final.jsonl").write_bytes(match.get("export").content)
    assert flattop("export", "final.jsonl", *flags.split())[:2] == (2, b"")


def test_a_page_that_is_no_export_is_not_saved_as_one(flattop, monkeypatch):
    page = nullcontext(httpx.Response(200, text="<h1>Sign in to the network</h1>"))
    monkeypatch.setattr(httpx, "stream", lambda *_, **__: page)
    status, out, said = flattop("export", "--server", "http://127.0.0.1:1")
    assert (status, out, "check the address" in said) == (1, b"", True)


@pytest.mark.slow
def test_the_embedded_server_is_reached_whether_or_not_it_is_running(match, flattop, tmp_path):
    content = as_file(as_another_match(match.get("export").content))
    (tmp_path / "paper.jsonl").write_bytes(content)
    with server_process(tmp_path / "data") as running:
        status, said, _ = flattop("import", "paper.jsonl")
        assert (status, said.split()[0]) == (0, b"Imported")
        [listed] = running.get("/matches").json()["matches"]
    assert flattop("export", listed["id"])[1] == content


def test_errors_are_named_and_leave_nothing_behind(match, flattop, tmp_path):
    (tmp_path / "bad.jsonl").write_bytes(match.get("export").content.replace(b"Roll again", b"Roll twice"))
    for command in (("import", "bad.jsonl"), ("export", "bad.jsonl", "--out", "x.csv")):
        status, _, said = flattop(*command)
        assert status == 1
        assert "doesn't match its hash" in said
    assert flattop("import", "missing.jsonl")[0] == 2
    assert "holds no server's data" in flattop("export", "--out", "all.zip")[2]
    assert [path.name for path in tmp_path.iterdir()] == ["bad.jsonl"]


def test_an_unknown_id_or_player_is_named(match, at_home, flattop):
    assert "tournament" in flattop("export", match.id, "--player", "Aoi")[2]
    assert "no match or tournament" in flattop("export", uuid.uuid4())[2]
    assert "'Nobody'" in flattop("export", "--player", "Nobody")[2]
