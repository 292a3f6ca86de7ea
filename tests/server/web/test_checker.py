"""The browser's checker is held to Flattop's own: the same verdict on each record, and at the same event."""

import codecs
import copy
import hashlib
import json
import zipfile
from pathlib import Path

import msgspec
import pytest
import rfc8785

from domain.audit.verify import verify
from domain.record.keys import fingerprint
from domain.record.lines import Unreadable
from domain.record.receipt import Receipt
from server.files.records import parse_record
from tests.support.checker import check_in_node, joint_match
from tests.support.devices import Device, signed_duel
from tests.support.forgery import as_lines, first, opened, rehashed
from tests.support.porting import FOREIGN_KEY, as_file, unzipped, zipped
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, SHOOT

GOLDEN = Path(__file__).parents[2] / "golden"
OTHER = "ab" * 32


@pytest.fixture(scope="module")
def played(server):
    return joint_match(server)


@pytest.fixture(scope="module")
def optional(server):
    """On server dice, where Aoi needn't sign. The last entry in her name is from another device."""
    match, aoi, _, referee = signed_duel(server, dice="server")
    aoi.declare(SHOOT)
    match.declare(END_PHASE, by="aoi")
    referee.rule(rewind_to=aoi.receipts[-1]["seq"])
    Device(match, "aoi").declare({"type": "concede", "side": "red"})
    return match.get("export", format="jsonl").content, aoi


def events_of(record):
    return opened(record.splitlines()[:-1])


def in_python(content, serverKey=None, receipts=(), signers=None):  # noqa: N803
    """Its findings, or None if it is unreadable."""
    held = msgspec.convert(receipts, list[Receipt])
    try:
        return verify(
            parse_record(content, "file").lines, key=serverKey, receipts=held, signers=signers
        ).findings
    except Unreadable:
        return None


def verdict(findings):
    """Whether it holds, and if not, the first event at fault."""
    if findings is None:
        return "unreadable"
    failures = [each for each in msgspec.to_builtins(findings) if each["status"] == "failed"]
    return (
        ("fails", min(filter(None, (f.get("seq") for f in failures)), default=None)) if failures else "holds"
    )


def agreed(folder, cases):
    """What the browser says of each named case, once Python is seen to say the same."""
    answers = dict(zip(cases, check_in_node(folder, cases.values()), strict=True))
    pairs = {name: case if isinstance(case, tuple) else (case, {}) for name, case in cases.items()}
    due = {name: verdict(in_python(content, **trust)) for name, (content, trust) in pairs.items()}
    assert {name: verdict(answer.get("findings")) for name, answer in answers.items()} == due
    return answers


def codes(answer, status):
    return [finding["code"] for finding in answer["findings"] if finding["status"] == status]


def only(answer, code):
    [finding] = (finding for finding in answer["findings"] if finding["code"] == code)
    return finding


def test_every_golden_record_holds_with_the_same_count_of_dice_and_the_same_result(tmp_path):
    records = {str(path): path.read_bytes() for path in sorted(GOLDEN.rglob("*.jsonl"))}
    assert len(records) > 20
    same = {"dice_match": "server_dice", "seed_unrevealed": "seed_not_revealed"}
    for name, answer in agreed(tmp_path, records).items():
        assert verdict(answer["findings"]) == "holds"
        for finding in in_python(records[name]):
            if finding.note in same and finding.details["count"]:
                assert only(answer, same[finding.note])["count"] == finding.details["count"]
            if finding.aspect == "completeness":
                assert only(answer, finding.note)


def test_a_joint_match_tells_of_its_second_chance_its_new_key_and_its_later_link(played, tmp_path):
    events = events_of(played.record)
    [answer] = agreed(tmp_path, {"whole": played.record}).values()
    dice = sum(len(event["data"]["faces"]) for event in events if event["type"] == "dice_rolled")
    assert only(answer, "joint_dice")["count"] == dice > 0
    chance = only(answer, "second_chance")
    assert (chance["seq"], chance["sides"]) == (first(events, "roll_abandoned")["seq"], ["blue"])
    assert only(answer, "key_replaced")["fingerprint"] == fingerprint(played.ren.key)
    assert only(answer, "later_link")["issued_by"] == "system"
    assert only(answer, "other_devices")["seqs"] == [first(events, "disputed")["seq"]]
    assert codes(answer, "proved") == ["chain_holds", "joint_dice"]


def forged(record, kind, change, *, last=False):
    """`change(event, events)` edits one event of that kind, and the chain is made good again."""
    events = events_of(record)
    change(first(events[::-1] if last else events, kind), events)
    return as_file(rehashed(events))


def setting(**fields):
    return lambda event, _: event["data"].update(fields)


def dropping(event, events):
    events.remove(event)


def turning_a_die(event, _):
    event["data"]["faces"][0] = event["data"]["faces"][0] % 6 + 1


def test_forgeries_of_joint_dice_and_signed_entries_fail_at_the_same_event(played, tmp_path):
    record = played.record

    def false_share(event, events):
        """With a signature that is good, so that only the seal can tell."""
        entry, signed = events[event["seq"] - 3 : event["seq"] - 1]
        for data in (entry["data"], signed["data"]["body"], event["data"]):
            data["share"] = OTHER
        message = {"flattop": "declarations", "match": played.match.id, "by": "aoi", "body": entry["data"]}
        message["seen"] = events[signed["data"]["seen"] - 1]["hash"]
        signed["data"]["signature"] = played.aoi.secret.sign(rfc8785.dumps(message)).hex()

    def used_twice(event, events):
        entry = next(each for each in events if each["data"] == END_PHASE)
        again = copy.deepcopy(events[entry["seq"] - 1 : entry["seq"] + 1])
        events[event["seq"] - 1 :] = [each | {"at": event["at"]} for each in again]

    def reusing_a_seed(event, events):
        event["data"]["commitment"] = first(events, "dice_committed")["data"]["commitment"]

    def accepting_a_key(event, events):
        events.append(event | {"type": "key_accepted", "data": {"author": "aoi", "key": OTHER}})

    def rolling_again(event, events):
        events.append(first(events, "dice_rolled") | {"at": event["at"]})

    def rewording(event, events):
        event["data"]["reason"] = "Never mind."
        events[event["seq"]]["data"]["body"]["reason"] = "Never mind."

    cases = {
        "wrong_die": forged(record, "dice_rolled", turning_a_die),
        "wrong_seed": forged(record, "dice_revealed", setting(seed=OTHER)),
        "wrong_share": forged(record, "share_given", false_share),
        "not_as_declared": forged(record, "share_sealed", setting(next=OTHER)),
        "not_the_captain": forged(record, "share_sealed", setting(side="blue")),
        "seed_used_again": forged(record, "dice_committed", reusing_a_seed, last=True),
        "seed_withheld": forged(record, "dice_revealed", dropping),
        "roll_withheld": forged(record, "share_given", lambda share, all_: all_.pop(share["seq"]), last=True),
        "roll_unsealed": forged(record, "dice_revealed", rolling_again, last=True),
        "dice_out_of_order": forged(record, "roll_awaited", setting(declared=1)),
        "wrong_side_blamed": forged(record, "roll_abandoned", setting(unanswered=["red"])),
        "entry_forged": forged(record, "disputed", rewording),
        "body_differs": forged(record, "disputed", setting(reason="Never mind.")),
        "entry_stale": forged(record, "declared", used_twice, last=True),
        "own_key_needed": forged(record, "signed", dropping, last=True),
        "wrong_mark": forged(record, "signer_differs", dropping),
        "key_not_ruled": forged(record, "dice_revealed", accepting_a_key, last=True),
        "wrong_author": forged(record, "phase_started", lambda event, _: event.update(by="aoi")),
        "malformed": forged(record, "dice_rolled", setting(faces="six")),
    }
    for code, answer in agreed(tmp_path, cases).items():
        assert only(answer, code)["seq"] == verdict(answer["findings"])[1], code


def test_forgeries_of_server_dice_and_of_marks_fail_at_the_same_event(optional, tmp_path):
    record, _ = optional
    cases = {
        "wrong_die": forged(record, "dice_rolled", turning_a_die),
        "wrong_seed": forged(record, "dice_revealed", setting(seed=OTHER)),
        "not_as_declared": forged(record, "side_readied", setting(nonce="c" * 16)),
        "wrong_mark": forged(record, "key_claimed", setting(key=OTHER)),
        "entry_forged": forged(record, "signed", setting(key="00" * 32), last=True),
    }
    for code, answer in agreed(tmp_path, cases).items():
        assert only(answer, code)["status"] == "failed"


def test_a_broken_chain_and_the_limits_of_the_format(played, tmp_path):
    lines = played.record.splitlines()[:-1]

    def with_line(old, new, at=4):
        assert old in lines[at]
        return b"\n".join([*lines[:at], lines[at].replace(old, new, 1), *lines[at + 1 :]])

    def timed(at):
        return forged(played.record, "dice_revealed", lambda event, _: event.update(at=at), last=True)

    failing = {
        "wrong_hash": with_line(b'"by":"', b'"by":"x'),
        "wrong_seq": b"\n".join(lines[:6] + lines[7:]),
        "backwards": timed("2001-01-01T00:00:00.000Z"),
        "no such day": timed("2999-02-30T00:00:00.000Z"),
        "no such hour": timed("2999-01-01T24:00:00.000Z"),
    }
    unreadable = {
        "bad_key": with_line(b'"by":', b'"\\u0062y":"ren","by":'),
        "not ASCII": with_line(b'"data":{', '"data":{"é":1,'.encode()),
        "bad_number": with_line(b'"seq":5', b'"seq":5.0'),
        "too large": with_line(b'"data":{', b'"data":{"n":9007199254740992,'),
        "half a character": with_line(b'"by":"', b'"by":"\\ud800'),
        "not_an_event": with_line(b'"by":', b'"also":1,"by":'),
        "not_json": played.record[:-40],
        "unknown_format": with_line(b'"format":1', b'"format":2', at=0),
        "unknown_event": forged(played.record, "roll_awaited", lambda event, _: event.update(type="x")),
        "no_beginning": rehashed(opened(lines[1:2]))[0],
    }
    answers = agreed(tmp_path, failing | unreadable)
    assert [codes(answers[name], "failed") for name in failing] == [
        ["wrong_hash"],
        ["wrong_seq"],
        *[["bad_time"]] * 3,
    ]
    assert all(answers[name]["unreadable"] == name for name in unreadable if "_" in name)
    assert all("unreadable" in answers[name] for name in unreadable)


def test_receipts_and_known_keys_expose_a_host_who_signs_again(played, server, tmp_path):
    record, receipts, events = played.record, played.aoi.receipts, events_of(played.record)
    key = server.get("/key").json()["key"]
    cut = as_lines(events[: played.referee.receipts[-1]["seq"]])
    signers = {"aoi": [played.aoi.key], "ren": [played.lost.key, played.ren.key]}
    unsigned = server.create(DUEL)
    receipt = unsigned.declare(ADVANCE)["receipt"]
    other = unsigned.get("export", format="jsonl").content
    moved = opened(other.splitlines()[:-1])
    moved[0]["data"]["setup"]["title"] = "Another title"
    cases = {
        "receipts_hold": (record, {"receipts": receipts, "serverKey": key, "signers": signers}),
        "cut_short": (as_file(cut, FOREIGN_KEY), {"receipts": receipts}),
        "rewritten": (as_file(rehashed(moved), FOREIGN_KEY), {"receipts": [receipt]}),
        "other_key": (as_file(as_lines(events), FOREIGN_KEY), {"receipts": receipts}),
        "signature_missing": (as_file(as_lines(events)), {"serverKey": key}),
        "receipt_forged": (record, {"receipts": [receipts[0] | {"seq": 2}]}),
        "other_match": as_file(as_lines(events)) + other.splitlines()[-1],
        "beyond_the_signature": as_file(as_lines(events)) + json.dumps({"receipt": receipts[0]}).encode(),
        "not_their_key": (record, {"signers": {"ren": [played.ren.key]}}),
    }
    for code, answer in agreed(tmp_path, cases).items():
        assert only(answer, code)["status"] == ("proved" if code == "receipts_hold" else "failed")
    spoken = {"serverKey": fingerprint(key), "signers": {"aoi": [fingerprint(played.aoi.key)]}}
    [answer] = check_in_node(tmp_path, [(record, spoken)])
    assert {"signed_by_key", "signer_confirmed"} <= set(codes(answer, "proved"))


def test_a_devices_own_key_never_makes_an_honest_record_fail(played, optional, tmp_path):
    record, aoi = optional
    entries = [event["seq"] for event in events_of(record) if event["by"] == "aoi"]
    cases = [
        (played.record, {"deviceKey": OTHER}),
        (played.record, {"deviceKey": played.ren.key}),
        (record, {"deviceKey": aoi.key, "receipts": aoi.receipts}),
    ]
    stranger, replaced, mixed = answers = check_in_node(tmp_path, cases)
    assert [verdict(answer["findings"]) for answer in answers] == ["holds"] * 3
    assert "this_device" not in codes(stranger, "proved")
    assert (only(replaced, "this_device")["count"], only(replaced, "earlier_device")["count"]) == (4, 1)
    assert "not_this_device" not in codes(replaced, "warning")
    assert only(mixed, "not_this_device")["seqs"] == entries[-2:]


def test_files_as_people_save_them(played, tmp_path):
    text, receipts = played.record.decode(), played.aoi.receipts
    cases = {
        "marked": codecs.BOM_UTF8 + played.record + b"\n  \n",
        "windows": text.replace("\n", "\r\n").encode("utf-16"),
        "big-endian": codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        "spelt out": "\n".join(
            json.dumps(dict(reversed(line.items()))) for line in opened(text.splitlines())
        ).encode(),
    }
    assert {verdict(answer["findings"]) for answer in agreed(tmp_path, cases).values()} == {"holds"}
    kept = [
        "".join(f"{json.dumps(receipt)}\r\n" for receipt in receipts),
        json.dumps(receipts, indent=2),
        json.dumps([{"events": events_of(played.record)[1:2], "receipt": receipt} for receipt in receipts]),
    ]
    answers = check_in_node(tmp_path, [each.encode() for each in kept])
    assert [answer["receipts"] for answer in answers] == [receipts] * 3


def test_archives_their_tournaments_and_their_pictures(server, tmp_path):
    archive = (GOLDEN / "archive.zip").read_bytes()
    files = unzipped(archive)
    [cup] = (name for name in files if name.startswith("tournaments") and name.endswith(".jsonl"))
    litter = {"cup/": b"", "__MACOSX/cup/._x.jsonl": b"\0\5", "cup/.DS_Store": b"\0"}
    portrait = {"cup/portraits/a-match/1.wolf.jpg": b"not looked into"}
    refolded = zipped(
        {f"cup/{name}": content for name, content in files.items()} | litter | portrait, zipfile.ZIP_STORED
    )
    altered = zipped(files | {cup: files[cup].replace(b'"round":1', b'"round":2', 1)})
    whole, again, broken = check_in_node(tmp_path, [archive, refolded, altered])
    assert whole == again
    assert (codes(whole, "proved").count("chain_holds"), codes(whole, "failed")) == (4, [])
    paired = first(events_of(files[cup]), "round_paired")
    assert (only(broken, "wrong_hash")["seq"], len(codes(broken, "failed"))) == (paired["seq"], 1)

    picture = b"not looked into"
    digest = hashlib.sha256(picture).hexdigest()
    match = server.create(DUEL)
    match.dispute(1, "aoi")
    record = forged(match.get("export", format="jsonl").content, "disputed", setting(pictures=[digest]))
    kept = [(digest, picture), (digest, b"retouched"), (OTHER, picture)]
    zips = [zipped({"m.jsonl": record, f"pictures/{match.id}/{name}.jpg": content}) for name, content in kept]
    found = [answer["findings"] for answer in check_in_node(tmp_path, zips)]
    told = [[each["code"] for each in findings if each["aspect"] == "pictures"] for findings in found]
    assert told == [["pictures_hold"], ["picture_changed"], ["picture_unnamed"]]

    understated = bytearray(zipped({"m.jsonl": b"\n" * 10**7}))
    listed = understated.rindex(b"PK\1\2")
    understated[listed + 24 : listed + 28] = (1000).to_bytes(4, "little")
    refused = {
        "zip_bomb": zipped({"m.jsonl": b"\n" * 10**7}),
        "zip_damaged": bytes(understated),
        "zip_stranger": zipped(files | {"notes.txt": b"Good game."}),
        "zip_twice": zipped({"a.jsonl": record, "b.jsonl": record}),
        "zip_packing": zipped(files, zipfile.ZIP_BZIP2),
        "zip_empty": zipped({"replay.html": b"<html>"}),
        "not_a_record": b"<!doctype html>",
        "empty": b"\r\n",
    }
    answers = check_in_node(tmp_path, [*refused.values(), archive[:-30]])
    assert [answer["unreadable"] for answer in answers] == [*refused, "zip_damaged"]
