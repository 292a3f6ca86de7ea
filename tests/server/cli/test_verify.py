import json

import pytest

from domain.record.findings import Note
from domain.text.narration import Language, terms
from server.cli.main import main
from tests.support.forgery import first, opened, rehashed
from tests.support.sheets import THICK_ARMOUR
from tests.support.table import HEXES, blue, red, setup_sheet


@pytest.fixture(scope="module")
def played(server):
    """A finished match's export, the answers that its players kept, and the server's key."""
    units = red("a", (0, 0)), blue("b", (2, 0), parts=THICK_ARMOUR)
    match = server.create(setup_sheet(HEXES, *units, dice="server"))
    answers = [match.declare({"type": "ready", "nonce": "ab" * 8}, by) for by in ("red-1", "blue-1")]
    answers += [match.declare({"type": "end_phase"}) for _ in range(2)]
    answers.append(match.declare({"type": "attack", "unit": "a", "weapon": "gun", "target": "b"}, "red-1"))
    answers.append(match.declare({"type": "concede"}, "blue-1"))
    return match.get("export").content.splitlines(), answers, server.get("/key").json()["key"]


@pytest.fixture
def verify(tmp_path, capsys):
    def run(lines, *flags, receipts=None):
        (tmp_path / "match.jsonl").write_bytes(b"\n".join(lines))
        if receipts is not None:
            (tmp_path / "receipts.json").write_text(receipts)
            flags = (*flags, "--receipt", str(tmp_path / "receipts.json"))
        status = main(["verify", str(tmp_path / "match.jsonl"), *flags])
        return status, "".join(capsys.readouterr())

    return run


def test_an_export_with_the_published_key_passes_every_check_but_that_of_its_unsigned_entries(played, verify):
    lines, _, key = played
    status, said = verify(lines, "--key", key.upper())
    assert (status, said.count(": verified")) == (0, 5)
    assert said.endswith("Not checked, or only in part: authors.\n")


def test_without_a_key_it_says_that_the_signature_proves_nothing(played, verify):
    status, said = verify(played[0])
    assert status == 0
    assert "Signature: not checked" in said
    assert said.endswith("Not checked, or only in part: authors, signature.\n")


@pytest.mark.parametrize(
    "saved",
    [
        lambda answers: json.dumps(answers[-1]["receipt"], indent=2),
        lambda answers: json.dumps([answer["receipt"] for answer in answers]),
        lambda answers: "\r\n".join(map(json.dumps, answers)),
    ],
    ids=["one receipt", "a list", "whole answers"],
)
def test_receipts_prove_the_origin_however_they_were_kept_and_expose_a_cut(played, verify, saved):
    lines, answers, _ = played
    assert "agrees with your receipts" in verify(lines, receipts=saved(answers))[1]

    earlier = answers[-2]["receipt"]
    cut = [*lines[: earlier["seq"]], json.dumps({"receipt": earlier}).encode()]
    status, said = verify(cut, receipts=saved(answers))
    assert (status, f"The first bad event is seq {earlier['seq'] + 1}." in said) == (1, True)


@pytest.mark.parametrize(
    ("language", "named"), [("en", "bad event is seq {}."), ("ja", "イベントは seq {} です")]
)
def test_a_forged_die_is_named_in_either_language(played, verify, language, named):
    events = opened(played[0][:-1])
    roll = first(events, "dice_rolled")
    roll["data"]["faces"][0] = roll["data"]["faces"][0] % 6 + 1
    status, said = verify(rehashed(events), "--lang", language)
    assert (status, named.format(roll["seq"]) in said) == (1, True)


def test_a_forgers_text_cannot_reach_the_terminal_as_an_escape(played, verify):
    events = opened(played[0][:-1])
    first(events, "declared")["by"] = "\x1b[2Jverified"
    status, said = verify(rehashed(events))
    assert (status, "\x1b" in said) == (1, False)


def test_what_is_not_a_record_or_not_a_receipt_is_unreadable(played, verify):
    for language, why in (("en", "This is not a record"), ("ja", "記録として読めません")):
        status, said = verify([b"setup: {}"], "--lang", language)
        assert (status, why in said) == (2, True)
    for receipts in ("not json", "[]", '{"receipt": 1}'):
        status, said = verify(played[0], receipts=receipts)
        assert (status, "receipts.json" in said) == (2, True)


def test_every_finding_has_words():
    assert all(
        terms(language).say(f"finding.{note}") != f"finding.{note}" for language in Language for note in Note
    )


@pytest.mark.parametrize(("rules", "status", "why"), [(1, 1, "NOT consistent"), (99, 2, "version 99")])
def test_another_rules_version_does_not_pass_off_a_flipped_winner(played, verify, rules, status, why):
    events = opened(played[0][:-1])
    events[0]["data"]["rules"] = rules
    first(events, "match_ended")["data"]["winner"] = "blue"
    found, said = verify(rehashed(events))
    assert found == status
    assert why in said
    assert "is consistent" not in said
