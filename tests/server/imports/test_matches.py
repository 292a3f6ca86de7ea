import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.audit.verify import verify
from domain.record.findings import Note, Status
from server.cli.main import main
from server.imports.inspection import Inspection
from tests.support.client import ORGANISER_TOKEN
from tests.support.forgery import first, opened, rehashed
from tests.support.porting import (
    FOREIGN_KEY,
    GOLDEN,
    adopt,
    as_another_match,
    as_file,
    imported,
    skirmish,
    upload,
    zipped,
)
from tests.support.sheets import DUEL, END_PHASE, SHOOT, duel_on_server_dice
from tests.support.tournaments import RemoteTournament


@pytest.fixture(scope="module")
def played(server):
    return skirmish(server).get("export").content


@pytest.fixture
def lines(played):
    return as_another_match(played)


def before_the(kind, lines):
    return lines[: first(opened(lines), kind)["seq"] - 1]


def is_held(server, lines):
    return server.get(f"/matches/{opened(lines)[0]['data']['match']}", ORGANISER_TOKEN).status_code == 200


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_record_comes_out_of_two_servers_as_it_went_in(golden, server, elsewhere):
    content = as_file(as_another_match(golden.read_bytes()))
    assert imported(elsewhere, golden.read_bytes()).get("export").content == golden.read_bytes()
    again = imported(elsewhere, imported(server, content).get("export").content).get("export").content
    assert again == content
    assert verify(again.splitlines()).is_consistent


def test_an_import_keeps_its_own_receipt_shows_its_origin_and_is_read_only(elsewhere, lines):
    content = as_file(lines, FOREIGN_KEY)
    match = imported(elsewhere, content, name="C:\\Users\\aoi\\final.jsonl")
    assert match.get("export").content == content
    assert match.get("").json()["match"]["origin"] == "final.jsonl"
    assert "Imported from final.jsonl" in match.get("export", format="txt").text
    token = elsewhere.post(f"{match.path}/tokens/referee", ORGANISER_TOKEN).json()["token"]
    assert elsewhere.post(f"{match.path}/rulings", token, {"reason": "No."}).status_code == 409


def test_a_record_saved_by_an_editor_is_stored_as_the_bytes_that_were_hashed(elsewhere, lines):
    resaved = "\r\n\r\n".join(json.dumps(event) for event in opened(lines)).encode("utf-16")
    assert imported(elsewhere, resaved).get("export").content == as_file(lines)


def test_importing_again_or_an_earlier_part_changes_nothing(elsewhere, lines):
    content = as_file(lines, FOREIGN_KEY)
    with ThreadPoolExecutor(4) as threads:
        twins = list(threads.map(lambda _: imported(elsewhere, content, origin="The venue"), range(4)))
    assert sorted(twin.change for twin in twins) == ["created", "unchanged", "unchanged", "unchanged"]
    match = imported(elsewhere, as_file(before_the("disputed", lines), FOREIGN_KEY), origin="x", private=True)
    assert match.change == "unchanged"
    assert match.get("export").content == content
    assert match.get("").json()["match"]["origin"] == "The venue"


def test_a_longer_record_is_appended_and_reaches_those_who_are_watching(elsewhere, lines):
    earlier = before_the("disputed", lines)
    match = imported(elsewhere, as_file(earlier, FOREIGN_KEY))
    with match.stream(after=len(earlier)) as events:
        assert imported(elsewhere, as_file(lines)).change == "extended"
        assert next(events)["type"] == "disputed"
    assert match.get("export").content == as_file(lines), "the earlier receipt no longer fits"
    assert match.id in [
        found["id"] for found in elsewhere.get("/matches", status="finished").json()["matches"]
    ]


def test_a_fork_is_refused_and_so_is_everything_that_came_with_it(elsewhere, played, lines):
    match = imported(elsewhere, as_file(lines))
    events = opened(lines)
    first(events, "disputed")["data"]["reason"] = "Another story."
    innocent = as_another_match(played, match="00000000-0000-4000-8000-000000000000")
    answer = upload(elsewhere, zipped({"a.jsonl": as_file(innocent), "b.jsonl": as_file(rehashed(events))}))
    assert answer.status_code == 409
    assert f"from event {first(events, 'disputed')['seq']}" in answer.json()["detail"]
    assert match.get("export").content == as_file(lines)
    assert not is_held(elsewhere, innocent)


def test_a_record_that_does_not_verify_is_refused_in_the_callers_language(elsewhere, lines):
    events = opened(lines)
    first(events, "armor_damaged")["data"]["damage"] += 1
    answer = upload(elsewhere, as_file(rehashed(events)), name="final.jsonl", lang="ja")
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("final.jsonl: ")
    assert f"seq {first(events, 'armor_damaged')['seq']} " in answer.json()["detail"]
    assert not answer.json()["detail"].isascii()
    assert not is_held(elsewhere, lines)


@pytest.mark.parametrize(
    "content", [b"", b"\x00\xff", b"[1]", b"{}", b"PK\x03\x04", b'{"type":[]}', b"[" * 9999]
)
def test_what_is_no_record_is_a_422(elsewhere, content):
    assert upload(elsewhere, content).status_code == 422


def test_an_id_that_is_no_uuid_or_is_a_tournaments_is_refused(elsewhere, played):
    assert upload(elsewhere, as_file(as_another_match(played, match="../x"))).status_code == 422
    taken = RemoteTournament(elsewhere).id
    assert upload(elsewhere, as_file(as_another_match(played, match=taken))).status_code == 409


def test_a_private_match_stays_private_whether_it_began_so_or_was_withdrawn(server, elsewhere, lines):
    born_private = server.create(DUEL, private=True).get("export", "referee")
    withdrawn = server.create(DUEL)
    withdrawn.set_private(True)
    download = withdrawn.get("export", "referee")
    name = download.headers["content-disposition"].split('"')[1]
    for match in (
        imported(elsewhere, born_private.content),
        imported(elsewhere, download.content, name=name),
        imported(elsewhere, as_file(lines), private=True),
    ):
        assert (match.get("state").status_code, match.get("state", "organiser").status_code) == (404, 200)


def test_an_adopted_match_plays_on_under_a_new_commitment_and_is_then_signed_here(server, elsewhere):
    match = adopt(
        elsewhere, imported(elsewhere, duel_on_server_dice(server).get("export").content, origin="Hall")
    )
    adopted, committed = match.events()[-2:]
    assert (adopted["type"], adopted["data"]) == ("match_adopted", {"origin": "Hall"})
    assert committed["type"] == "dice_committed"
    for player in ("aoi", "ren"):
        match.declare({"type": "ready", "nonce": "c" * 16}, by=player)
    match.declare(SHOOT, by="aoi")
    match.rule(result={"winner": "red"})
    key = elsewhere.get("/key").json()["key"]
    assert verify(match.get("export").content.splitlines(), key=key).is_consistent
    assert elsewhere.post(f"{match.path}/adoption", ORGANISER_TOKEN).status_code == 409


def test_a_signature_after_adoption_is_not_taken_to_vouch_for_what_came_before(elsewhere, lines):
    match = adopt(elsewhere, imported(elsewhere, as_file(lines)))
    report = verify(match.get("export").content.splitlines(), key=elsewhere.get("/key").json()["key"])
    (caveat,) = [finding for finding in report.findings if finding.note is Note.NOT_WITNESSED]
    assert (caveat.status, caveat.details) == (Status.UNCHECKED, {"through": len(lines)})


def test_a_delay_that_hides_the_adoption_hides_the_signature_too(server, elsewhere):
    original = server.create(DUEL, spectator_delay_s=3600)
    original.declare(END_PHASE)
    match = adopt(elsewhere, imported(elsewhere, original.get("export", "referee").content))
    assert b'{"receipt"' not in match.get("export").content
    assert b'{"receipt"' in match.get("export", "referee").content


def test_a_match_of_unknown_rules_is_refused_alone_or_in_an_archive(elsewhere, played, tmp_path, capsys):
    record = as_file(as_another_match(played, rules=999))
    (tmp_path / "all.zip").write_bytes(zipped({"match.jsonl": record}))
    for content in (record, (tmp_path / "all.zip").read_bytes()):
        answer = upload(elsewhere, content)
        assert answer.status_code == 422
        assert "version 999" in answer.json()["detail"]
    assert main(["verify", str(tmp_path / "all.zip")]) == 2
    assert "version 999" in capsys.readouterr().out


def test_one_that_is_stored_already_can_be_shown_but_not_adopted(elsewhere, played, monkeypatch):
    monkeypatch.setattr(Inspection, "require_verified", Inspection.require_consistent)
    match = imported(elsewhere, as_file(as_another_match(played, rules=999)))
    assert match.state()["result"]["winner"] == "red"
    assert match.get("cases/5").json()["audit"][0]["note"] == "unknown_rules"
    assert match.get("export").status_code == 200
    assert elsewhere.post(f"{match.path}/adoption", ORGANISER_TOKEN).status_code == 409


def test_a_match_from_paper_counts_in_a_tournament_once_it_is_adopted(elsewhere, lines):
    cup = RemoteTournament(elsewhere, ["gulls", "orcas"])
    cup.pair()
    match = imported(elsewhere, as_file(lines))
    attachment = {"round": 1, "red": "orcas", "blue": "gulls", "match": match.id}
    assert cup.post("attachments", attachment).status_code == 409
    adopt(elsewhere, match)
    cup.commit("attachments", attachment)
    assert cup.points() == {"orcas": 3, "gulls": 0}
    again = upload(elsewhere, cup.get("export").content).json()
    assert [taken["change"] for taken in again["matches"] + again["tournaments"]] == ["unchanged"] * 3
