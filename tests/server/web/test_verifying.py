"""The audit that /verify asks the server for."""

from pathlib import Path

import pytest

from server.errors import TooLarge
from server.web import file_audit, verifying
from tests.support.client import body_of
from tests.support.forgery import first, opened, rehashed
from tests.support.porting import as_file, skirmish, unzipped, zipped

ARCHIVE = Path(__file__).parents[2] / "golden/archive.zip"


def audit(server, content, **params):
    return server.http.post("/verify/audit", content=content, params=params, timeout=120)


@pytest.fixture(scope="module")
def record(server):
    return skirmish(server).get("export", format="jsonl").content


def test_anybody_may_have_a_file_audited_and_nothing_is_kept(server, record):
    events = opened(record.splitlines()[:-1])
    damaged = first(events, "armor_damaged")
    damaged["data"]["damage"] += 1
    listed = server.get("/matches").json()
    forged = body_of(audit(server, as_file(rehashed(events)), lang="ja"), 200)
    [failure] = (each for each in forged["matches"][0]["findings"] if each["status"] == "failed")
    assert (forged["verdict"], failure["aspect"], failure["seq"]) == ("inconsistent", "rules", damaged["seq"])
    assert "ルール" in failure["text"]
    whole = body_of(audit(server, ARCHIVE.read_bytes()), 200)
    assert (whole["verdict"], len(whole["matches"]), whole["tournaments"]) == ("consistent", 3, 1)
    assert server.get("/matches").json() == listed


def test_a_fault_in_an_archive_and_an_unreadable_file_name_their_cause():
    files = unzipped(ARCHIVE.read_bytes())
    [standings] = (name for name in files if name.endswith(".csv"))
    del files[standings]
    lacking = file_audit.audit(zipped(files), "cup.zip", "en")
    assert lacking.verdict == "inconsistent"
    assert "standings" in lacking.faults[0]
    bomb = file_audit.audit(zipped({"m.jsonl": b"\n" * 10**7}), "bomb.zip", "en")
    assert (bomb.verdict, bomb.faults[0].partition(":")[0]) == ("unreadable", "bomb.zip")


def test_work_past_a_limit_is_refused_and_frees_its_place(server, record, monkeypatch):
    assert audit(server, b" " * (file_audit.MOST_BYTES + 1)).status_code == 413
    assert audit(server, b"").status_code == 400
    monkeypatch.setattr(verifying, "AUDIT_S", 0)
    for _ in range(verifying.MOST_WAITING + 1):
        assert "was stopped" in body_of(audit(server, record), 413)["detail"]


def test_too_many_events_are_refused_unless_a_bad_line_comes_first(record, monkeypatch):
    monkeypatch.setattr(file_audit, "MOST_EVENTS", 5)
    with pytest.raises(TooLarge):
        file_audit.audit(record, "f", "en")
    junk = file_audit.audit(as_file(record.splitlines()[:3]) + b"{}\n" * 10, "f", "en")
    assert (junk.verdict, "line 4 is not an event" in junk.faults[0]) == ("unreadable", True)


def test_a_file_is_turned_away_at_once_while_too_many_wait(server, record, monkeypatch):
    monkeypatch.setattr(verifying, "_places", verifying.BoundedSemaphore(0))
    assert audit(server, record).status_code == 429
