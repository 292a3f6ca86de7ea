"""A host who plays Aoi, and has the organiser's token, the database and the server's signing key.

What the server refuses, he forges: he writes the record that suits him, and signs that.
"""

import json
import secrets

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import convert

from domain.audit.case_file import case_file
from domain.model.declarations import Declaration
from domain.model.dice import SealedDice
from domain.model.events.authorship import Signed
from domain.projection import project
from domain.record.lines import read_line
from domain.record.receipt import Receipt
from domain.rules.decide import decide
from domain.rules.play import Provenance
from server.cli.main import main
from tests.support.checker import check_in_node
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.devices import Device, signed_duel, types_of
from tests.support.forgery import as_lines, first, rehashed
from tests.support.porting import as_file, upload
from tests.support.postgres import query
from tests.support.servers import SIGNING_KEY
from tests.support.sheets import DUEL, END_PHASE, SHOOT

CONCEDE = {"type": "concede"}
ORDER = {"type": "standing_order", "unit": "horn", "order": "never"}


@pytest.fixture
def verify(tmp_path, capsys):
    """`flattop verify`, with what the victims hold, on a record that the host has signed."""

    def run(events, *victims, receipts=False):
        (tmp_path / "match.jsonl").write_bytes(signed_by_the_host(events))
        flags = [f"--signer={victim.by}={victim.key}" for victim in victims]
        if receipts:
            (tmp_path / "receipts.json").write_text(json.dumps(receipts))
            flags.append(f"--receipt={tmp_path / 'receipts.json'}")
        return main(["verify", str(tmp_path / "match.jsonl"), *flags]), capsys.readouterr().out

    return run


def signed_by_the_host(events):
    return as_file(rehashed(events), Ed25519PrivateKey.from_private_bytes(SIGNING_KEY))


def failures_in_case(events, seq, *victims, receipts=(), lines=rehashed):
    record = [read_line(line) for line in lines(events)]
    signers, held = {victim.by: {victim.key} for victim in victims}, convert(receipts, list[Receipt])
    file = case_file(record, lambda at: project(record[:at]), seq, signers, held)
    return {finding.note for finding in file.findings if finding.status == "failed"}


def with_entry(events, declaration, by, signed=None, seed=None):
    """The record, with one more commit that the rules give. Nobody checks its signature."""
    match = project(read_line(line) for line in rehashed(events))
    dice = SealedDice(seed, secrets.token_bytes(32))
    commit = decide(match, convert(declaration, Declaration), by, match.at, dice, Provenance(signed))
    return [*events, *(json.loads(recorded.line) for recorded in commit.events)]


def impostor(match, by):
    return Device(match, by, body_of(match.post(f"tokens/{by}", by="organiser"), 201)["token"])


def told(match, seq, **params):
    audit = body_of(match.get(f"cases/{seq}", **params), 200)["audit"]
    return {finding["note"]: finding for finding in audit if finding["aspect"] in ("authors", "signature")}


def test_a_move_by_an_extra_link_is_named_with_who_issued_it(server, verify):
    match = server.create(DUEL)
    ren = Device(match, "ren")
    own = ren.declare(ORDER)[0]["seq"]
    ren.declare(ORDER)
    forged = impostor(match, "ren").declare(CONCEDE)[0]["seq"]
    assert server.request("DELETE", f"{match.path}/tokens/ren", ORGANISER_TOKEN).status_code == 204

    case = told(match, forged)
    assert "did NOT come from their device" in case["other_device"]["text"]
    assert "which the organiser issued at" in case["later_link"]["text"]
    assert "verified" not in {finding["status"] for finding in case.values()}
    assert told(match, own)["key_unconfirmed"]["status"] == "unchecked"
    assert "same device as 1 of" in told(match, own)["same_device"]["text"]
    assert told(match, forged, signer=f"ren={ren.key}")["not_their_key"]["status"] == "failed"

    status, said = verify(match.events())
    assert (status, f"the first at seq {forged}) did not come from the device" in said) == (0, True)
    status, said = verify(match.events(), ren)
    assert (status, said.endswith(f"The first bad event is seq {forged}.\n")) == (1, True)


def test_where_signatures_are_required_a_move_and_a_forfeit_in_anothers_name_are_refused(server):
    match, *_ = signed_duel(server)
    forfeit = {"reason": "Late.", "result": {"winner": "red", "forfeit": True}}
    for by, route, body in (("ren", "declarations", CONCEDE), ("referee", "rulings", forfeit)):
        host = impostor(match, by)
        assert body_of(host.send(route, body), 422)["cause"] == "other_signer"
        assert (
            body_of(server.post(f"{match.path}/{route}", host.token, body), 422)["cause"]
            == "signature_needed"
        )


def test_signing_first_or_vouching_for_his_own_key_is_named_once_the_referees_key_is_known(server, verify):
    first_to_sign = server.create(DUEL, signatures="required")
    victims = [Device(first_to_sign, "referee")]
    vouched_for, *_, referee = signed_duel(server)
    victims.append(referee)
    for match, victim in zip((first_to_sign, vouched_for), victims, strict=True):
        host = impostor(match, "referee")
        if match is vouched_for:
            body_of(match.post("keys", {"author": "referee", "key": host.key}, "organiser"), 201)
        forfeit = host.rule(result={"winner": "red", "forfeit": True})[0]["seq"]

        assert "It is unconfirmed" in verify(match.events())[1]
        assert verify(match.events(), victim)[0] == 1
        assert told(match, forfeit, signer=f"referee={victim.key}").keys() == {"not_their_key", "later_link"}


def test_an_entry_written_into_the_database_under_the_victims_own_key_is_named(server, verify):
    match, _, ren, _ = signed_duel(server, dice="server", signatures="required")
    genuine = ren.declare(ORDER)[1]["data"]
    events = match.events()
    [(seed,)] = query(server.database_url, "SELECT seed FROM matches WHERE match_id = $1", match.id)
    # First with a body that says so, and then with the one that Ren really signed.
    for body in (CONCEDE, ORDER):
        borrowed = convert(genuine | {"seen": len(events), "body": body}, Signed)
        forged = with_entry(events, CONCEDE, "ren", borrowed, seed)

        status, said = verify(forged)
        assert (status, f"entry at seq {len(events) + 1} is not genuine" in said) == (1, True)
        assert failures_in_case(forged, len(events) + 1) == {"entry_forged"}
        assert upload(server, signed_by_the_host(forged)).status_code == 422


def test_an_entry_used_twice_or_kept_for_later_is_refused_and_fails_the_audit_if_he_writes_it_in(
    server, verify
):
    match = server.create(DUEL)
    ren = Device(match, "ren")
    headers = ren.headers("declarations", ORDER)
    used = body_of(ren.send("declarations", ORDER, headers), 201)["events"]
    assert ren.send("declarations", ORDER, headers).status_code == 409
    twice = [*match.events(), *(event for event in used if event["type"] != "key_claimed")]

    kept = ren.headers("declarations", ORDER)
    match.declare(END_PHASE)
    assert ren.send("declarations", ORDER, kept).status_code == 409
    late = with_entry(match.events(), ORDER, "ren")
    signature = {"signature": kept["Flattop-Signature"], "seen": int(kept["Flattop-Seen"])}
    mark = first(late, "signer_differs")
    mark |= {"type": "signed", "data": used[1]["data"] | signature}

    for forged in (twice, late):
        status, said = verify(forged)
        assert (status, "is forbidden by the rule entry.fresh" in said) == (1, True)
        assert failures_in_case(forged, len(forged)) == {"should_be_refused"}


def test_rewriting_earlier_history_breaks_the_victims_later_signatures_or_else_their_receipts(server, verify):
    match = server.create(DUEL)
    ren = Device(match, "ren")
    match.declare(END_PHASE)
    rens = ren.declare(ORDER)[0]["seq"]
    rewritten = match.events()
    rewritten[0]["data"]["setup"]["turn_limit"] = 1

    assert verify(rewritten)[0] == 1
    assert failures_in_case(rewritten, rens) == {"entry_forged"}
    assert "wrong_hash" in failures_in_case(rewritten, rens, lines=as_lines)

    stripped = [event for event in rewritten if event["type"] not in ("signed", "key_claimed")]
    assert verify(stripped)[0] == 0
    assert (verify(stripped, ren)[0], verify(stripped, receipts=ren.receipts)[0]) == (1, 1)
    assert failures_in_case(stripped, rens, ren, receipts=ren.receipts) == {"not_their_key", "cut_short"}


def test_a_share_drawn_out_on_a_false_history_is_useless_on_another_and_its_receipt_exposes_him(
    server, verify
):
    match, aoi, ren, _ = signed_duel(server)
    real = match.events()
    # He shows Ren a shot that he means to drop, to learn the share and so the roll.
    aoi.declare(SHOOT)
    kept = body_of(match.get("receipt", "ren"), 200)
    drawn_out = ren.share()
    assert types_of(drawn_out) == ["declared", "signed", "share_given"]

    def signed(device, declaration, events):
        message = device.signature("declarations", declaration, json.loads(rehashed(events)[-1])["hash"])
        return Signed(device.by, device.key, len(events), message, declaration)

    other_shot = SHOOT | {"aim": {"part": "head"}}
    second = with_entry(real, other_shot, "aoi", signed(aoi, other_shot, real))
    reused = with_entry(second, drawn_out[0]["data"], "ren", convert(drawn_out[1]["data"], Signed))

    assert "is not genuine" in verify(reused)[1]
    assert failures_in_case(reused, len(second) + 1) == {"entry_forged"}
    assert verify(second)[0] == 0
    status, said = verify(second, receipts=[kept])
    assert (status, "The history was rewritten" in said) == (1, True)
    assert failures_in_case(second, len(real) + 1, receipts=[kept]) == {"rewritten"}


def test_a_share_that_he_gave_in_the_other_captains_name_is_named_in_the_rolls_case_file(server):
    match, aoi, host, _ = signed_duel(server)
    shot = aoi.declare(SHOOT)[0]["seq"]
    aoi.share()
    share = host.share()[0]["seq"]
    ren = Device(match, "ren")
    raised = ren.dispute(shot, "The host knew the dice.")[0]["seq"]

    assert "disputed_from_elsewhere" in told(match, raised)
    assert told(match, raised, signer=f"ren={ren.key}")["not_their_key"]["seq"] == share


def test_a_puppet_captain_a_rewound_roll_and_one_device_for_two_are_named_by_every_check(
    server, verify, tmp_path
):
    match, aoi, ren, referee = signed_duel(server)
    joins = {"type": "add_player", "player": {"id": "pup", "name": "蓮", "side": "blue"}}
    referee.rule(corrections=[joins, {"type": "reassign_player", "player": "ren", "side": "blue"}])
    puppet = impostor(match, "pup")
    puppet.secret, puppet.key = aoi.secret, aoi.key
    aoi.ready()
    puppet.ready()
    shot = aoi.declare(SHOOT)[0]["seq"]
    aoi.share()
    puppet.share()
    referee.rule(rewind_to=shot - 1)

    doubts = {"captain_changed", "roll_rewound", "key_shared"}
    assert doubts <= {finding["note"] for finding in body_of(match.get(f"cases/{shot}"), 200)["audit"]}
    [in_a_browser] = check_in_node(tmp_path, [match.get("export").content])
    assert doubts == {each["code"] for each in in_a_browser["findings"] if each["status"] == "warning"}
    said = verify(match.events(), ren, receipts=ren.receipts)[1]
    assert "Blue's shares came from 蓮 (id pup), and no longer from 蓮" in said
    assert "could be tried again: 1." in said


def test_a_changed_joint_die_or_share_is_named(server, verify):
    match, aoi, ren, _ = signed_duel(server)
    aoi.declare(SHOOT)
    aoi.share()
    ren.share()
    assert verify(match.events(), aoi, ren, receipts=ren.receipts)[0] == 0

    loaded, swapped = match.events(), match.events()
    faces = first(loaded, "dice_rolled")["data"]["faces"]
    faces[0] = faces[0] % 6 + 1
    first(swapped, "declared", type="share")["data"]["share"] = "00" * 32
    assert "where the seed gives" in verify(loaded)[1]
    assert "is forbidden by the rule dice.joint" in verify(swapped)[1]


def test_a_key_for_nobody_in_the_match_fails(server, verify):
    match = server.create(DUEL)
    status, said = verify(match.events(), Device(match, "rem"))
    assert (status, "“rem”, who is no player or referee here" in said) == (1, True)
    assert (
        match.get("cases/1", signer="ren").status_code == match.get("cases/1", receipt="{").status_code == 400
    )
