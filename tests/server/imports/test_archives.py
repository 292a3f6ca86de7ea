import json
import struct
import zipfile

import pytest

from server.cli.main import main
from tests.support.client import ORGANISER_TOKEN, RemoteMatch
from tests.support.forgery import first, opened, rehashed
from tests.support.porting import as_file, csv_rows, harbour_cup, unzipped, upload, zipped


@pytest.fixture(scope="module")
def cup(server):
    return harbour_cup(server)


@pytest.fixture
def files(cup):
    return unzipped(cup.get("export").content)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *flags):
        (tmp_path / "cup.zip").write_bytes(content)
        return main(["verify", str(tmp_path / "cup.zip"), *flags]), "".join(capsys.readouterr())

    return run


def test_an_archive_holds_the_records_the_history_and_the_standings_and_verifies_whole(
    server, cup, files, verify
):
    matches = [f"matches/{fixture.id}.jsonl" for fixture in cup.first_round + cup.second_round]
    assert list(files) == [*matches, f"tournaments/{cup.id}.jsonl", f"tournaments/{cup.id}.standings.csv"]
    status, said = verify(cup.get("export").content, "--key", server.get("/key").json()["key"])
    assert status == 0
    assert "The standings are those that the records give." in said
    assert verify(cup.get("export").content, "--key", "0" * 64)[0] == 1


def test_an_archive_comes_out_of_an_empty_server_as_it_went_in(cup, empty_server, verify):
    archive = cup.get("export").content
    for change in ("created", "unchanged"):
        taken = upload(empty_server, archive).json()
        assert [each["change"] for each in taken["matches"] + taken["tournaments"]] == [change] * 5
    again = empty_server.get(f"{cup.path}/export").content
    assert unzipped(again) == unzipped(archive) == unzipped(empty_server.get("/export").content)
    assert verify(again)[0] == 0
    assert empty_server.get(f"{cup.path}/standings").json() == cup.read("standings")


def test_a_days_play_moves_to_another_server_and_goes_on_there(server, elsewhere, verify):
    cup = harbour_cup(server)
    upload(elsewhere, cup.get("export").content)
    cup.second_round[0].concede(cup.second_round[0].red)
    cup.commit("referees", {"id": "second"})
    taken = upload(elsewhere, cup.get("export").content, origin="The venue").json()
    assert sorted(each["change"] for each in taken["matches"]) == ["extended", *["unchanged"] * 3]
    assert taken["tournaments"][0]["change"] == "extended"
    assert elsewhere.post(f"{cup.path}/referees", ORGANISER_TOKEN, {"id": "third"}).status_code == 409

    adopted = elsewhere.post(f"{cup.path}/adoption", ORGANISER_TOKEN).json()
    assert (adopted["events"][0]["type"], adopted["events"][0]["data"]) == (
        "tournament_adopted",
        {"origin": "The venue"},
    )
    last = cup.second_round[1]
    RemoteMatch(elsewhere, last.id, adopted["tokens"]).declare({"type": "concede"}, by=last.red)
    assert elsewhere.get(f"{cup.path}/standings").json()["finished"]
    status, said = verify(elsewhere.get(f"{cup.path}/export").content, "--key", adopted["receipt"]["key"])
    assert status == 0
    assert f"did not witness the events up to seq {adopted['receipt']['seq'] - 1}" in said
    assert elsewhere.post(f"{cup.path}/adoption", ORGANISER_TOKEN).status_code == 409


def test_a_withdrawn_tournament_arrives_private(server, elsewhere):
    cup = harbour_cup(server)
    cup.set_private(True)
    assert upload(elsewhere, cup.get("export", "organiser").content).status_code == 200
    paths = [cup.path, *(fixture.path for fixture in cup.first_round)]
    assert [elsewhere.get(path).status_code for path in paths] == [404] * 3


def test_a_zip_that_is_named_private_makes_all_that_it_holds_so(server, elsewhere):
    taken = upload(elsewhere, harbour_cup(server).get("export").content, name="cup.private.zip").json()
    assert [each["private"] for each in taken["matches"] + taken["tournaments"]] == [True] * 5


def test_a_spectators_archive_stops_short_of_a_withdrawn_match_and_still_verifies(server, verify):
    cup = harbour_cup(server)
    hidden = cup.second_round[0]
    hidden.set_private(True)
    archive = cup.get("export").content
    assert not any(hidden.id.encode() in name.encode() + file for name, file in unzipped(archive).items())
    assert verify(archive)[0] == 0


def test_standings_that_were_changed_or_removed_fail(cup, files, verify, elsewhere):
    name = f"tournaments/{cup.id}.standings.csv"
    forged = zipped(files | {name: files[name].replace(b",3,1,1,", b",6,1,1,", 1)})
    status, said = verify(forged)
    assert status == 1
    assert "Row 2 of the standings" in said
    assert upload(elsewhere, forged).status_code == 422
    assert elsewhere.get(cup.first_round[0].path).status_code == 404
    del files[name]
    assert verify(zipped(files))[0] == 1


@pytest.mark.parametrize(
    ("columns", "status"),
    [("team rank points", 0), ("team points", 1), ("rank team prize", 1), ("", 1)],
    ids=["fewer, as an older version might write", "no rank", "an unknown one", "none"],
)
def test_standings_are_compared_by_their_headers(cup, files, verify, columns, status):
    name = f"tournaments/{cup.id}.standings.csv"
    rows = [columns.split(), *([row.get(c, "") for c in columns.split()] for row in csv_rows(files[name]))]
    assert verify(zipped(files | {name: "\n".join(map(",".join, rows))}))[0] == status


@pytest.mark.parametrize("command", ["verify", "export"])
def test_a_tournaments_record_alone_is_told_to_come_in_its_archive(cup, files, tmp_path, capsys, command):
    (tmp_path / "cup.jsonl").write_bytes(files[f"tournaments/{cup.id}.jsonl"])
    assert main([command, str(tmp_path / "cup.jsonl")]) == 2
    assert "give the whole archive" in capsys.readouterr().err


def test_a_record_that_was_changed_or_removed_fails(cup, files, verify):
    name = f"matches/{cup.first_round[0].id}.jsonl"
    events = opened(files[name].splitlines()[:-1])
    first(events, "match_ended")["data"]["winner"] = "blue"
    status, said = verify(zipped(files | {name: as_file(rehashed(events))}))
    assert status == 1
    assert f"{name}: FAILED" in said
    del files[name]
    status, said = verify(zipped(files))
    assert status == 1
    assert f"{cup.first_round[0].id} is missing" in said


def test_receipts_are_held_against_the_records_that_they_are_for(cup, files, verify, tmp_path):
    name = f"matches/{cup.first_round[0].id}.jsonl"
    kept = tmp_path / "kept.json"
    kept.write_text(json.dumps(opened(files[name].splitlines())[-1]))
    assert verify(zipped(files), "--receipt", str(kept))[0] == 0
    another = f"matches/{cup.first_round[1].id}.jsonl"
    assert verify(zipped({another: files[another]}), "--receipt", str(kept))[0] == 1


def test_an_archive_that_was_unpacked_and_zipped_again_on_a_mac_verifies(files, verify):
    litter = {"cup/": b"", "cup/.DS_Store": b"\0", "__MACOSX/cup/._a.jsonl": b"\0"}
    assert verify(zipped(litter | {f"cup/{name}": file for name, file in files.items()}))[0] == 0


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("../up.jsonl", "has no place"),
        ("/etc/x.jsonl", "has no place"),
        ("C:\\x.jsonl", "has no place"),
        ("a\x1b[2J.jsonl", "has no place"),
        ("run.exe", "neither a record"),
        ("copy.jsonl", "twice"),
    ],
)
def test_an_odd_member_is_refused(files, verify, name, why):
    status, said = verify(zipped(files | {name: next(iter(files.values()))}))
    assert status == 2
    assert why in said
    assert "\x1b" not in said


def test_a_zip_bomb_is_refused_even_if_it_lies_about_its_size(verify):
    bomb = zipped({"a.jsonl": b"\n" * 20_000_000})
    assert "unpacks to far more" in verify(bomb)[1]
    liar = bomb.replace(struct.pack("<I", 20_000_000), struct.pack("<I", 1000))
    assert "damaged" in verify(liar)[1]


def test_a_zip_that_is_cut_short_empty_or_oddly_packed_is_unreadable(files, verify):
    for content in (zipped(files)[:-30], zipped({}), zipped(files, zipfile.ZIP_BZIP2)):
        assert verify(content)[0] == 2
