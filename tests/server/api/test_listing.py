import pytest

from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import migrated_database, query
from tests.support.servers import threaded_server
from tests.support.sheets import DUEL


@pytest.fixture(scope="module")
def listed(postgres_url):
    with migrated_database(postgres_url) as url, threaded_server(url) as server:
        server.matches = {}
        for title in ("Final ｶｯﾌﾟ", "100% heat", "Secret", "Over"):
            server.matches[title] = server.create(DUEL, title=title, private=title == "Secret")
            server.clock.advance(1)
        server.matches["Over"].declare({"type": "concede", "side": "red"})
        yield server


def titles(server, token=None, **params):
    return [match["title"] for match in server.get("/matches", token, **params).json()["matches"]]


def test_the_list_is_newest_first_and_leaves_out_other_peoples_private_matches(listed):
    public = ["Over", "100% heat", "Final ｶｯﾌﾟ"]
    assert titles(listed) == titles(listed, listed.matches["Over"].tokens["aoi"]) == public
    for token in (ORGANISER_TOKEN, listed.matches["Secret"].tokens["aoi"]):
        assert titles(listed, token) == ["Over", "Secret", *public[1:]]


def test_live_and_finished_matches_are_told_apart(listed):
    [finished] = listed.get("/matches", status="finished").json()["matches"]
    assert (finished["title"], finished["result"]["winner"]) == ("Over", "blue")
    assert finished == listed.matches["Over"].get("").json()["match"]
    assert titles(listed, status="live") == ["100% heat", "Final ｶｯﾌﾟ"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("カップ ＦＩＮＡＬ", ["Final ｶｯﾌﾟ"]),
        ("%", ["100% heat"]),
        ("葵 over", ["Over"]),
        ("secret", []),
        ("\0'", []),
    ],
)
def test_a_search_takes_every_word_as_text_whatever_its_case_or_width(listed, text, found):
    assert titles(listed, q=text) == found


def test_pages_follow_on_with_no_gap(listed):
    first = listed.get("/matches", limit=2).json()
    last = listed.get("/matches", limit=2, before=first["next"]).json()
    assert [match["title"] for match in first["matches"] + last["matches"]] == titles(listed)
    assert last["next"] is None


def test_the_list_can_be_rebuilt_from_events(listed):
    before = listed.get("/matches", ORGANISER_TOKEN).json()
    query(listed.database_url, "TRUNCATE listings")
    assert titles(listed) == []
    assert listed.run(listed.services.match_reader.rebuild_list()) == 4
    assert listed.get("/matches", ORGANISER_TOKEN).json() == before


def test_a_match_is_marked_while_it_has_an_open_dispute(server):
    match = server.create(DUEL)
    disputed = "SELECT disputed FROM listings WHERE match_id = $1"
    dispute = match.dispute(1, by="ren")["events"][0]["seq"]
    assert query(server.database_url, disputed, match.id)[0][0]
    match.rule(dispute=dispute, verdict="dismissed")
    assert not query(server.database_url, disputed, match.id)[0][0]


def test_an_overturned_result_makes_a_match_live_again(server):
    match = server.create(DUEL, title="Reopened-by-a-rewind")
    head = match.state()["seq"]
    match.declare({"type": "concede", "side": "red"})
    match.rule(rewind_to=head)
    assert titles(server, q="Reopened-by-a-rewind", status="live") == ["Reopened-by-a-rewind"]
