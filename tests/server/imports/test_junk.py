"""Junk is refused at its first bad line, and what follows that line is never built up in memory."""

import tracemalloc
from io import BytesIO
from zipfile import ZipFile

import pytest

from server.command_error import CommandError
from server.files import receipts
from server.files.faults import FileError
from server.files.records import parse_record
from server.files.sheets import play_sheet
from server.imports import archive
from server.imports.archive import parse_archive
from server.imports.inspection import inspect
from server.web.file_audit import audit
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.porting import unzipped
from tests.support.sheets import EXAMPLES

SIZE = 4_000_000
PLAYED = play_sheet((EXAMPLES / "tape-evening.yaml").read_bytes(), "sheet")
START = b"".join(recorded.line + b"\n" for recorded in PLAYED.events[:3])
ENVELOPE = b'{"at":"","by":"","data":{},"hash":"","seq":4,"type":""}\n'
JUNK = {
    "empty objects": b"{}\n" * (SIZE // 3),
    "numbers": b"12\r\n" * (SIZE // 4),
    "words": b"no\n" * (SIZE // 3),
    "receipts": b'{"receipt":1}\n' * (SIZE // 14),
    "one wide line": b'{"data":[' + b"{}," * (SIZE // 3) + b"{}]}",
    "one deep line": b'{"data":' + b"[" * SIZE,
}


def stored(files):
    saved = BytesIO()
    with ZipFile(saved, "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return saved.getvalue()


def traced(read):
    """What it returns or raises, and the most memory that it took."""
    tracemalloc.start()
    try:
        try:
            outcome = read()
        except FileError as error:
            outcome = error
        return outcome, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("junk", JUNK.values(), ids=JUNK)
@pytest.mark.parametrize(("start", "line"), [(b"", 1), (START, 4)], ids=["at once", "later"])
def test_junk_is_refused_at_its_first_line_in_little_memory(start, line, junk):
    content, packed = start + junk, stored({"m.jsonl": start + junk})
    for read, named in (
        (lambda: inspect(parse_archive(content, "f")), f"line {line}"),
        (lambda: inspect(parse_archive(packed, "f")), f"line {line}"),
        (lambda: parse_record(content, "f").decoded(), f"f:{line}: "),
    ):
        refusal, peak = traced(read)
        assert named in str(refusal)
        assert peak < 6 * SIZE


def test_envelopes_that_do_not_chain_stop_at_the_first():
    content = START + ENVELOPE * (SIZE // len(ENVELOPE))
    found, peak = traced(lambda: inspect(parse_archive(content, "f")))
    assert "4" in found.faults[0][1].en
    assert peak < 6 * SIZE
    (failure,) = (one for one in audit(content, "f", "en").matches[0].findings if one.status == "failed")
    assert (failure.aspect, failure.seq) == ("chain", 4)


def test_the_routes_name_the_first_bad_line(server):
    content = START + JUNK["empty objects"]
    refused = body_of(server.request("POST", "/imports", ORGANISER_TOKEN, content=content), 422)
    audited = body_of(server.http.post("/verify/audit", content=content), 200)
    assert audited["verdict"] == "unreadable"
    for said in (refused["detail"], *audited["faults"]):
        assert "line 4 is not an event" in said


def test_an_archives_list_of_files_and_its_standings_are_bounded_before_they_are_read(monkeypatch):
    files = unzipped((EXAMPLES.parent / "tests/golden/archive.zip").read_bytes())
    (table,) = (name for name in files if name.endswith(".csv"))
    with pytest.raises(FileError, match="larger than the limit of 2 MB"):
        inspect(parse_archive(stored(files | {table: JUNK["words"]}), "f"))
    monkeypatch.setattr(archive, "MOST_MEMBERS", 10)
    many = stored(dict.fromkeys(map(str, range(5000)), b""))
    refusal, peak = traced(lambda: parse_archive(many, "f"))
    assert ("10" in str(refusal), peak < len(many)) == (True, True)


def test_a_file_of_receipts_is_bounded_before_it_is_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(receipts, "MOST_VALUES", 100)
    (tmp_path / "f").write_bytes(b"{}\n" * 101)
    with pytest.raises(CommandError, match="more than 100 values"):
        receipts.read_receipts(tmp_path / "f")
