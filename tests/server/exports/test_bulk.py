import io
import threading
import uuid

import pytest
from openpyxl import load_workbook

from server.api import downloads
from server.exports import selecting
from server.exports.csv_files import CsvWriter
from tests.support.client import ORGANISER_TOKEN, PATIENCE_S
from tests.support.porting import csv_rows, harbour_cup, skirmish, unzipped
from tests.support.postgres import migrated_database
from tests.support.servers import threaded_server
from tests.support.sheets import DUEL, END_PHASE
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def venue(postgres_url):
    """A server with a tournament, a friendly, a private match and a delayed one."""
    with migrated_database(postgres_url) as url, threaded_server(url) as server:
        server.cup = harbour_cup(server)
        server.friendly = skirmish(server, red="Ｍｉｏ Sato")
        server.secret = skirmish(server, red="Mio Sato", private=True)
        server.delayed = server.create(DUEL, spectator_delay_s=3600)
        server.set_up = server.delayed.events()
        server.delayed.declare(END_PHASE)
        yield server


def results(server, path="", token=None, **params):
    return csv_rows(server.get(f"{path}/export", token, format="csv", table="results", **params).content)


def test_the_whole_server_comes_oldest_first_as_far_as_the_caller_may_see_it(venue, monkeypatch):
    monkeypatch.setattr(selecting, "LISTED_AT_ONCE", 2)
    everything = {row["match"]: int(row["events"]) for row in results(venue, token=ORGANISER_TOKEN)}
    assert list(everything)[4:] == [venue.friendly.id, venue.secret.id, venue.delayed.id]
    del everything[venue.secret.id]
    assert everything[venue.delayed.id] > len(venue.set_up)
    seen = {row["match"]: int(row["events"]) for row in results(venue)}
    assert seen == everything | {venue.delayed.id: len(venue.set_up)}


def test_a_player_is_found_by_whole_name_or_id_in_any_case_or_width(venue):
    def found(player, token=None, path=""):
        return [row["match"] for row in results(venue, path, token, player=player)]

    assert found("mio sato") == [venue.friendly.id]
    assert found("mio sato", ORGANISER_TOKEN) == [venue.friendly.id, venue.secret.id]
    assert venue.get("/export", player="mio").status_code == 404
    theirs = [f.id for f in venue.cup.first_round + venue.cup.second_round if "b" in (f.red, f.blue)]
    assert found("b", path=venue.cup.path) == found("かもめ隊") == theirs


def test_a_tournaments_tables_have_its_rounds_and_the_standings_that_it_shows(venue):
    cup = venue.cup
    assert [row["round"] for row in results(venue, cup.path)] == ["1", "1", "2", "2"]
    shown = [(row["rank"], row["team"], row["points"]) for row in cup.read("standings")["rows"]]
    table = csv_rows(venue.get(f"{cup.path}/export", format="csv", table="standings").content)
    assert [(int(row["rank"]), row["team"], int(row["points"])) for row in table] == shown
    book = load_workbook(io.BytesIO(venue.get(f"{cup.path}/export", format="xlsx").content))
    assert [(row[1], row[2], row[4]) for row in book["standings"].values][1:] == shown
    report = venue.get(f"{cup.path}/export", format="txt").text
    assert report.count("\nResult: ") == 4
    assert "Harbour Cup: standings" in report


def test_a_zip_has_a_file_for_each_match_that_is_the_same_as_its_own_export(venue):
    files = unzipped(venue.get("/export", ORGANISER_TOKEN).content)
    assert len(files) == 7 + 2
    assert files[f"matches/{venue.friendly.id}.jsonl"] == venue.friendly.get("export").content
    assert files[f"matches/{venue.secret.id}.private.jsonl"] == venue.secret.get("export", "aoi").content
    replays = unzipped(venue.get("/export", format="html", player="mio sato").content)
    assert replays == {
        f"matches/{venue.friendly.id}.html": venue.friendly.get("export", format="html").content
    }


def test_an_unknown_tournament_is_a_404_before_anything_is_sent(venue):
    assert venue.get(f"/tournaments/{uuid.uuid4()}/export").status_code == 404


def test_a_bulk_export_leaves_the_cache_of_live_matches_alone(venue):
    with threaded_server(venue.database_url) as fresh:
        assert len(results(fresh, token=ORGANISER_TOKEN)) == 7
        cache = fresh.services.play.cache
        assert [cache.peek(match.id) for match in (venue.friendly, *venue.cup.first_round)] == [None] * 3


@pytest.mark.slow
def test_an_export_is_sent_as_it_is_made_while_the_server_carries_on_and_only_so_many_run(venue, monkeypatch):
    def once_released(*arguments):
        release.wait(PATIENCE_S)
        yield from add(*arguments)

    release, add = threading.Event(), CsvWriter.add
    monkeypatch.setattr(CsvWriter, "add", once_released)
    monkeypatch.setattr(downloads, "MOST_BULK_EXPORTS", 1)
    with venue.http.stream("GET", "/api/v1/export?format=csv") as held_up:
        chunks = held_up.iter_bytes()
        assert next(chunks).startswith(b"\xef\xbb\xbfmatch,")
        assert venue.get("/export").status_code == 429
        assert venue.get("/export", ORGANISER_TOKEN).status_code == 200
        assert venue.friendly.get("export", "aoi").status_code == 200
    release.set()
    eventually(lambda: venue.get("/export").status_code == 200)
