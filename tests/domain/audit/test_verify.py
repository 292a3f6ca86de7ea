import hashlib

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import replace

from domain.audit.verify import verify
from domain.record.receipt import Receipt
from tests.support.forgery import as_lines, first, opened, rehashed
from tests.support.table import DOLLS, Table, blue, red

SERVER, STRANGER = (Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in (1, 2))
SERVER_KEY = SERVER.public_key().public_bytes_raw().hex()


def events_of(table):
    return opened(recorded.line for recorded in table.record)


def receipt_for(events, seq=None, key=SERVER):
    event = events[-1] if seq is None else events[seq - 1]
    return Receipt.sign(key, events[0]["data"]["match"], event["seq"], event["hash"])


def signed(lines, key=SERVER):
    return [*lines, receipt_for(opened(lines), key=key).line]


def statuses(report):
    return {(finding.aspect, finding.status, finding.note) for finding in report.findings}


def fault(lines, **proof):
    """The first bad `seq`, and the notes of all that failed."""
    report = verify(lines, **proof)
    first_bad = min((failure.seq for failure in report.failures if failure.seq is not None), default=None)
    return first_bad, {failure.note for failure in report.failures}


def test_a_finished_match_with_a_receipt_verifies_in_every_aspect_but_who_made_its_entries(finished):
    report = verify(signed(as_lines(events_of(finished))), key=SERVER_KEY)
    assert [(finding.aspect, finding.status) for finding in report.findings] == [
        (aspect, "unchecked" if aspect == "authors" else "verified")
        for aspect in ("chain", "dice", "rules", "authors", "signature", "completeness")
    ]


def test_an_unrevealed_seed_an_unknown_signer_and_an_unfinished_match_are_not_called_verified(in_progress):
    assert statuses(verify(signed(as_lines(events_of(in_progress))))) == {
        ("chain", "verified", "chain_holds"),
        ("dice", "unchecked", "seed_unrevealed"),
        ("rules", "verified", "rules_hold"),
        ("authors", "unchecked", "nothing_signed"),
        ("signature", "unchecked", "signer_unknown"),
        ("completeness", "unchecked", "unfinished"),
    }


def test_real_dice_stated_geometry_a_referees_word_and_an_open_dispute_are_not_called_verified():
    table = Table(DOLLS, red("a"), blue("b"), board="tape").correct("set_unit", unit="a", hp=1)
    report = verify(as_lines(events_of(table.declare("concede", side="red").dispute(seq=1))))
    assert {note for _, status, note in statuses(report) if status == "unchecked"} == {
        "real_dice",
        "geometry_stated",
        "referees_word",
        "nothing_signed",
        "unsigned",
        "disputes_open",
    }


def test_every_changed_removed_or_reordered_event_is_named(finished):
    events = events_of(finished)
    for index, event in enumerate(events[:-1]):
        before, after = events[:index], events[index + 1 :]
        assert fault(as_lines([*before, event | {"by": "someone"}, *after])) == (index + 1, {"wrong_hash"})
        assert fault(as_lines([*before, *after])) == (index + 1, {"wrong_seq"})
        assert fault(as_lines([*before, after[0], event, *after[1:]])) == (index + 1, {"wrong_seq"})


def test_with_new_hashes_a_missing_or_extra_consequence_is_named(finished):
    events = events_of(finished)
    for index, event in enumerate(events):
        if event["by"] == "system" and index and event["type"] != "dice_rolled":
            assert fault(rehashed([*events[:index], *events[index + 1 :]]))[0] == index + 1
            assert fault(rehashed([*events[:index], event, *events[index:]]))[0] == index + 2


def test_with_new_hashes_a_changed_outcome_is_named(on_real_dice):
    events = events_of(on_real_dice)
    hit = first(events, "armor_damaged")
    hit["data"]["armor"] += 1
    assert fault(rehashed(events)) == (hit["seq"], {"other_outcome"})


@pytest.mark.parametrize("data", [{"armor": "none"}, {"unit": "nobody"}, {"remark": 1}])
def test_with_new_hashes_an_event_that_makes_no_sense_is_named(on_real_dice, data):
    events = events_of(on_real_dice)
    hit = first(events, "armor_damaged")
    hit["data"] |= data
    assert fault(rehashed(events))[0] == hit["seq"]


def test_with_new_hashes_every_changed_server_die_is_named(finished):
    for index, event in enumerate(events_of(finished)):
        if event["type"] == "dice_rolled":
            events = events_of(finished)
            events[index]["data"]["faces"][0] = event["data"]["faces"][0] % 6 + 1
            seq, notes = fault(rehashed(events))
            assert (seq, "wrong_die" in notes) == (index + 1, True)


def test_a_die_of_seven_is_named_even_before_the_seed_is_revealed(in_progress):
    events = events_of(in_progress)
    roll = first(events, "dice_rolled")
    roll["data"]["faces"][0] = 7
    assert fault(rehashed(events)) == (roll["seq"], {"other_outcome"})


def test_a_swapped_seed_is_named_with_or_without_a_commitment_to_match(finished):
    events, seed = events_of(finished), b"another seed".ljust(32)
    reveal = first(events, "dice_revealed")
    reveal["data"]["seed"] = seed.hex()
    assert fault(rehashed(events)) == (reveal["seq"], {"wrong_seed"})

    first(events, "dice_committed")["data"]["commitment"] = hashlib.sha256(seed).hexdigest()
    assert fault(rehashed(events))[1] == {"wrong_die"}


def test_a_seed_that_is_already_public_cannot_be_committed_to_again(in_progress):
    before = in_progress.match.seq
    events = events_of(in_progress.declare("concede", side="red").ruling(rewind_to=before))
    events[-1]["data"] = first(events, "dice_committed")["data"]
    assert fault(rehashed(events)) == (len(events), {"seed_reused"})


@pytest.mark.parametrize(
    ("kind", "author"), [("ruled", "red-1"), ("ruled", "system"), ("declared", "blue-1")]
)
def test_a_command_by_someone_who_may_not_give_it_is_named(finished, kind, author):
    events = events_of(finished)
    command = first(events, kind)
    command["by"] = author
    assert fault(rehashed(events)) == (command["seq"], {"should_be_refused"})


@pytest.mark.parametrize(
    "at", ["2025-01-01T00:00:00.000Z", "2027-01-01T00:00:00Z", "2027-02-30T00:00:00.000Z"]
)
def test_a_time_that_runs_backward_or_is_misspelt_is_named(finished, at):
    events = events_of(finished)
    events[-3]["at"] = at
    assert fault(rehashed(events)) == (len(events) - 2, {"bad_time"})


def test_a_hand_made_set_up_that_the_rules_cannot_play_is_named(on_real_dice):
    events = events_of(on_real_dice)
    events[0]["data"]["setup"]["tables"]["location"] = []
    assert fault(rehashed(events)) == (1, {"impossible_setup"})


def test_an_earlier_fault_is_named_before_a_later_break(on_real_dice):
    events = events_of(on_real_dice)
    hit = first(events, "armor_damaged")
    hit["data"]["armor"] += 1
    lines = rehashed(events)
    assert fault([*lines[:-2], lines[-1]]) == (hit["seq"], {"other_outcome", "wrong_seq"})


def test_a_held_receipt_exposes_a_cut_tail_that_was_signed_again(finished):
    events = events_of(finished)
    cut = signed(as_lines(events[: first(events, "disputed")["seq"] - 1]))
    assert verify(cut, key=SERVER_KEY).is_consistent
    assert fault(cut, receipts=[receipt_for(events)]) == (len(cut), {"cut_short"})


def test_a_record_cut_back_to_a_result_that_was_later_overturned_is_not_called_complete(finished):
    conceded = finished.match.seq
    events = events_of(finished.ruling(result={"winner": "blue"}))
    report = verify(signed(as_lines(events[:conceded])), receipts=[receipt_for(events)])
    assert {("signature", "failed", "cut_short"), ("completeness", "unchecked", "after_a_break")} <= statuses(
        report
    )


def test_receipts_from_the_server_that_a_match_began_on_hold_after_it_has_moved(finished):
    events = events_of(finished)
    lines, earlier = signed(as_lines(events)), receipt_for(events, 2, key=STRANGER)

    assert verify(lines, key=SERVER_KEY, receipts=[earlier]).is_consistent
    assert verify(lines, receipts=[receipt_for(events), earlier]).is_consistent
    assert fault(lines, receipts=[earlier])[1] == {"other_key"}
    assert fault(signed(as_lines(events), STRANGER), receipts=[receipt_for(events), earlier])[1] == {
        "other_key"
    }


def test_held_receipts_expose_a_history_that_was_rewritten_and_signed_again(finished):
    events, forged = events_of(finished), events_of(finished)
    dispute = first(forged, "disputed")
    dispute["data"]["reason"] = "Never mind"
    lines = signed(rehashed(forged))
    held = [receipt_for(events, seq) for seq in (len(events), dispute["seq"], dispute["seq"] - 1)]

    assert verify(lines, key=SERVER_KEY, receipts=held[-1:]).is_consistent
    assert fault(lines, receipts=held) == (dispute["seq"], {"rewritten"})


def test_origin_needs_a_genuine_signature_by_the_trusted_key(finished):
    events = events_of(finished)
    lines, genuine = as_lines(events), receipt_for(events)

    assert fault(lines, key=SERVER_KEY)[1] == fault(lines, receipts=[genuine])[1] == {"signature_missing"}
    assert fault(signed(lines, STRANGER), key=SERVER_KEY)[1] == {"other_key"}
    assert fault(signed(lines, STRANGER), receipts=[genuine])[1] == {"other_key"}
    assert fault([*lines, replace(genuine, signature="0" * 128).line])[1] == {"signature_forged"}
    assert fault(signed(lines), receipts=[Receipt.sign(SERVER, "another", 1, "0" * 64)])[1] == {"other_match"}
    assert fault([*lines, receipt_for(events, 2).line]) == (3, {"beyond_the_signature"})
