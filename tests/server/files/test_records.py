from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.audit.verify import verify
from domain.record.receipt import Receipt
from server.files.records import parse_record
from server.files.sheets import play_sheet
from tests.support.saving import faults_in, however_saved
from tests.support.sheets import EXAMPLES

PLAYED = play_sheet((EXAMPLES / "tape-evening.yaml").read_bytes(), "sheet")
RECEIPT = Receipt.sign(Ed25519PrivateKey.generate(), PLAYED.match.id, PLAYED.match.seq, PLAYED.match.hash)
LINES = (*(recorded.line for recorded in PLAYED.events), RECEIPT.line)


def decoded(content, name):
    return parse_record(content, name).decoded()


@however_saved
def test_a_record_is_the_same_bytes_however_it_was_saved(save):
    record = parse_record(save(b"\n".join(LINES).decode() + "\n"), "f")
    assert record.lines == LINES
    assert record.decoded() == (PLAYED.events, RECEIPT)
    assert verify(record.lines).is_consistent


def test_only_a_real_line_end_ends_a_line():
    line = '{"name":"a\u2028b\x85c"}'.encode()
    assert parse_record(line, "f").lines == (line,)


def test_a_cut_line_is_named_by_its_place_in_the_file():
    (fault,) = faults_in(decoded, b"\n" + LINES[0] + b"\n\n" + LINES[1][:-9])
    assert fault.startswith("f:4: this is not an event of a record")


def test_a_record_needs_events():
    assert faults_in(decoded, " \r\n") == ["f: the file is empty"]
    assert faults_in(decoded, RECEIPT.line) == ["f: the file holds no events"]
