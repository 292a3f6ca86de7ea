"""docs/record-format.md is what other verifiers are written from, so it is held to the code."""

import re
import subprocess
import sys
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import fields

from domain.projection.voided import is_voided
from domain.record.lines import EVENT_NAMES, Recorded
from domain.record.receipt import Receipt
from tests.support.forgery import first, opened, rehashed

PAGE = (Path(__file__).parents[3] / "docs" / "record-format.md").read_text("utf-8")


def test_every_event_is_listed_with_its_fields():
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", PAGE[PAGE.index("## Events") :], re.MULTILINE)
    listed = {name: re.findall(r"`(.+?)`", cell) for name, cell in rows}
    quoted = {"declared": [], "disputed": [], "statement_made": [], "ruled": []}
    own = {
        name: [f.name + "?" * (not f.required) for f in fields(kind)] for kind, name in EVENT_NAMES.items()
    }
    assert listed == own | quoted


def test_the_events_that_are_never_voided_are_listed():
    listed = re.findall(r"`(\w+)`", PAGE.split("never voided:")[1].split("\n\n")[0])
    blanks = [
        Recorded(1, "", "", kind(*[None] * sum(f.required for f in fields(kind))), "", b"")
        for kind in EVENT_NAMES
    ]
    assert sorted(listed) == sorted(blank.type for blank in blanks if not is_voided(blank, [range(2)]))


def test_the_pages_verifier_accepts_a_signed_record_and_rejects_a_changed_die(finished, tmp_path):
    def complaint(lines):
        path = tmp_path / "match.jsonl"
        path.write_bytes(b"\n".join(lines))
        script = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
        return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True).stderr

    match, lines = finished.match, [recorded.line for recorded in finished.record]
    assert (
        complaint([*lines, Receipt.sign(Ed25519PrivateKey.generate(), match.id, match.seq, match.hash).line])
        == ""
    )

    events = opened(lines)
    faces = first(events, "dice_rolled")["data"]["faces"]
    faces[0] = faces[0] % 6 + 1
    assert "die 0 is wrong" in complaint(rehashed(events))
