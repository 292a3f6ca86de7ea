"""Pictures in archives and backups."""

import hashlib

import pytest

from server.cli.main import main
from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.commands import flattop
from tests.support.pictures import (
    add_picture,
    photograph,
    portraits_of,
    remove_picture,
    remove_portrait,
    set_portrait,
)
from tests.support.porting import imported, unzipped, upload, zipped
from tests.support.postgres import scratch_database
from tests.support.servers import SIGNING_KEY, threaded_server
from tests.support.sheets import DUEL


@pytest.fixture
def match(server):
    """With a dispute, an answer and a ruling. `kept` is the answer's picture; the dispute's was removed."""
    match = server.create(DUEL)
    removed, match.kept = add_picture(match, photograph(1)), add_picture(match, photograph(2), "aoi")
    add_picture(match, photograph(3))
    raised = match.post("disputes", {"seq": 1, "reason": "See the tape.", "pictures": [removed]}, "ren")
    seq = body_of(raised, 201)["events"][0]["seq"]
    match.post("statements", {"dispute": seq, "text": "See mine.", "pictures": [match.kept]}, "aoi")
    match.rule(dispute=seq)
    remove_picture(match, removed)
    return match


def archive_of(match):
    return match.get("export", format="zip").content


def test_an_archive_carries_the_pictures_that_are_named_and_still_held(match, elsewhere, tmp_path):
    archive = archive_of(match)
    files, file = unzipped(archive), tmp_path / "final.zip"
    assert list(files) == [f"matches/{match.id}.jsonl", f"pictures/{match.id}/{match.kept}.jpg"]
    file.write_bytes(archive)
    assert "names: 2. Those in the archive, which match their hashes: 1." in flattop("verify", file)
    flattop("export", file, "--out", tmp_path / "again.zip")
    assert unzipped((tmp_path / "again.zip").read_bytes()) == files

    copy = imported(elsewhere, match.get("export").content)
    assert copy.get(f"pictures/{match.kept}").status_code == 404
    imported(elsewhere, archive)
    assert unzipped(archive_of(copy)) == files
    remove_picture(copy, match.kept)
    imported(elsewhere, archive)
    assert copy.get(f"pictures/{match.kept}").status_code == 410


def test_an_archive_carries_portraits_and_an_import_undoes_no_change_to_them(server, elsewhere, tmp_path):
    match = server.create(DUEL)
    both = {"horn": set_portrait(match, "horn", 1), "wolf": set_portrait(match, "wolf", 2)}
    archive, file = archive_of(match), tmp_path / "final.zip"
    files, folder = unzipped(archive), f"portraits/{match.id}"
    assert list(files)[1:] == [f"{folder}/1.horn.jpg", f"{folder}/2.wolf.jpg"]
    file.write_bytes(archive)
    flattop("export", file, "--out", tmp_path / "again.zip")
    assert unzipped((tmp_path / "again.zip").read_bytes()) == files

    copy = imported(elsewhere, archive)
    assert portraits_of(copy) == both
    remove_picture(copy, both["horn"])
    assert portraits_of(imported(elsewhere, archive)) == {"wolf": both["wolf"]}
    remove_portrait(match, "wolf")
    assert portraits_of(imported(server, archive)) == {"horn": both["horn"]}

    for name, fault in (("3.fox.jpg", "has the unit"), ("1.horn.jpg", "could have stored")):
        faulty = zipped(files | {f"{folder}/{name}": photograph(size=(900, 900))})
        assert fault in body_of(upload(elsewhere, faulty), 422)["detail"]


def test_an_archive_with_a_changed_or_a_stray_picture_does_not_verify(match, elsewhere, tmp_path, capsys):
    files, other = unzipped(archive_of(match)), photograph(9)
    for digest, fault in ((match.kept, "been changed"), (hashlib.sha256(other).hexdigest(), "No record")):
        archive = zipped(files | {f"pictures/{match.id}/{digest}.jpg": other})
        (tmp_path / "final.zip").write_bytes(archive)
        assert main(["verify", str(tmp_path / "final.zip")]) == 1
        assert fault in capsys.readouterr().out
        assert fault in body_of(upload(elsewhere, archive), 422)["detail"]


def test_the_report_puts_each_statement_under_its_dispute(match):
    lines = match.get("export", format="txt").text.splitlines()
    raised = max(index for index, line in enumerate(lines) if "See the tape." in line)
    assert "“See mine.” Photographs: 1." in lines[raised + 1]


def test_a_backup_holds_the_pictures(server, match, postgres_url, tmp_path, monkeypatch):
    portrait = set_portrait(match, "wolf", 4)
    (tmp_path / "signing-key").write_text(SIGNING_KEY.hex())
    (tmp_path / "organiser-token").write_text(ORGANISER_TOKEN)
    monkeypatch.setenv("FLATTOP_DATABASE_URL", server.database_url)
    flattop("backup", "--data", tmp_path, "--out", tmp_path / "backup.zip")
    with scratch_database(postgres_url) as url:
        monkeypatch.setenv("FLATTOP_DATABASE_URL", url)
        flattop("restore", tmp_path / "backup.zip", "--data", tmp_path / "new")
        with threaded_server(url) as restored:
            content = RemoteMatch(restored, match.id, {}).get(f"pictures/{match.kept}").content
            assert portraits_of(match.through(restored)) == {"wolf": portrait}
    assert hashlib.sha256(content).hexdigest() == match.kept
