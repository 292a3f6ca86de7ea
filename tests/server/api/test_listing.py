import pytest

from server.store import listings
from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import migrated_database, query
from tests.support.servers import server_process, threaded_server
from tests.support.sheets import DUEL
from tests.support.waiting import eventually

NAMES = ["山田　太郎", "鈴木花子"]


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


@pytest.mark.parametrize("newest", [1, 2])
def test_the_index_finds_just_what_reading_every_row_does(listed, monkeypatch, newest):
    texts = [
        "カ",
        "葵",
        "ップ",
        "a",
        "0% h",
        "ina",
        "final カップ",
        "lanif",
        "heat over",
        "secret",
        "inalカ",
        "C",
    ]
    asked = [
        {"q": text, **more}
        for text in texts
        for more in ({}, {"status": "live"}, {"limit": 1}, {"before": listed.matches["Secret"].id})
    ]
    read_whole = [titles(listed, **params) for params in asked]
    monkeypatch.setattr(listings, "SEARCHED_FIRST", newest)
    assert [titles(listed, **params) for params in asked] == read_whole
    assert titles(listed, q="カ") == titles(listed, q="ップ") == ["Final ｶｯﾌﾟ"]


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


@pytest.fixture(scope="module")
def named(server):
    """A stock match, and one whose players have names. Both have a word that no other test's match has."""
    players = [player | {"name": name} for player, name in zip(DUEL["players"], NAMES, strict=True)]
    server.create(title="Yardarm stock")
    server.create(DUEL, title="Yardarm 第 2 試合", players=players)
    return server


@pytest.mark.parametrize(
    "text", ["Red player 2", "赤軍", "青軍プレイヤー３", "空母", "Carrier battle", "RedPlayer2", "red-2"]
)
def test_a_search_finds_the_stock_names_in_both_languages(named, text):
    assert titles(named, q=f"yardarm {text}") == ["Yardarm stock"]


@pytest.mark.parametrize(
    "text", ["山田太郎", "山田 太郎", "太郎　山田", "鈴木 花子", "第2試合", "ヘクス", "aoi"]
)
def test_a_search_finds_japanese_with_or_without_its_spaces(named, text):
    assert titles(named, q=f"yardarm {text}") == ["Yardarm 第 2 試合"]


@pytest.mark.parametrize("text", ["太郎鈴木", "鈴木 赤軍"])
def test_a_search_does_not_run_two_names_together_or_find_names_that_are_not_shown(named, text):
    assert titles(named, q=f"yardarm {text}") == []


def test_an_export_takes_a_whole_japanese_name_with_or_without_its_space(named):
    assert named.get("/export", ORGANISER_TOKEN, player="山田太郎").status_code == 200
    assert named.get("/export", ORGANISER_TOKEN, player="山田").status_code == 404


@pytest.mark.slow
def test_a_server_that_starts_on_an_older_versions_list_brings_it_up_to_date(database_url, tmp_path):
    with threaded_server(database_url) as older:
        older.create(title="Whole")
        damaged = older.create(title="Damaged")
    query(database_url, "UPDATE listings SET words = 'carrier-battle red-2 blue-2'")
    query(database_url, "UPDATE matches SET hash = reverse(hash) WHERE match_id = $1", damaged.id)
    with server_process(tmp_path, database_url=database_url) as server:
        eventually(lambda: titles(server, q="空母") == ["Whole"])
        assert titles(server, q="red-2") == ["Damaged", "Whole"]
