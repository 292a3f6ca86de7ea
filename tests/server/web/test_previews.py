"""What a posted link shows: the tags in a page, and the picture that they name."""

import io
from html.parser import HTMLParser
from unittest.mock import patch
from uuid import uuid4

import pytest
from PIL import Image

from server.errors import Unavailable
from tests.support.sheets import ADVANCE, DUEL, sheet
from tests.support.table import DOLLS, blue, red, setup_sheet
from tests.support.tournaments import RemoteTournament

RED, BLUE = (0xFF, 0x85, 0x73), (0x72, 0xB6, 0xF7)
CONCEDE = {"type": "concede", "side": "blue"}


class Tags(HTMLParser, dict):
    def __init__(self, html):
        super().__init__()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "meta" and "content" in given:
            self[given.get("property") or given["name"]] = given["content"]

    def handle_data(self, text):
        if self.lasttag == "title":
            self.setdefault("title", text)


def tags_of(server, path, **headers):
    return Tags(server.http.get(path, headers=headers).raise_for_status().text)


def shown_by(server, path):
    """All that a site which follows the link learns."""
    page = server.http.get(path)
    return page.text, server.http.get(Tags(page.text)["og:image"]).raise_for_status().content


def test_a_finished_match_has_its_names_result_and_score_in_either_language(server):
    match = server.create(DUEL, title='"Final" <b>&$name')
    head = match.declare(CONCEDE)["receipt"]["seq"]
    english, japanese = (tags_of(server, f"{match.path}?lang={lang}") for lang in ("en", "ja"))
    assert english["title"] == '葵 vs 蓮 · "Final" <b>&$name · Flattop'
    assert english["og:title"] == '葵 vs 蓮 · "Final" <b>&$name'
    assert english["og:description"].startswith("Red wins: Blue concedes. Armour left ")
    assert english["og:image"] == f"{server.url}{match.path}/preview.png?seq={head}"
    assert japanese["og:description"].startswith("赤軍の勝利（青軍が投了）。")
    assert japanese["og:url"] == f"{server.url}{match.path}?lang=ja"


def test_a_name_cannot_reverse_the_words_that_follow_it(server):
    match = server.create(title="Cup\u202e\u2067final")
    assert tags_of(server, match.path)["title"] == "Red vs Blue · Cup final · Flattop"


@pytest.mark.parametrize("ending", ["", "/embed", "/preview.png"])
def test_a_site_may_check_a_link_before_it_fetches_it(server, ending):
    path = server.create(DUEL).path + ending
    checked, fetched = server.http.head(path), server.http.get(path)
    assert (checked.status_code, checked.content) == (200, b"")
    assert checked.headers["content-type"] == fetched.headers["content-type"]
    assert int(checked.headers["content-length"]) == len(fetched.content)


def test_a_site_that_states_no_language_gets_that_of_the_names(server):
    match = server.create(title="秋の決勝")
    assert tags_of(server, match.path)["og:title"] == "赤軍 対 青軍｜秋の決勝"
    assert tags_of(server, match.path, **{"Accept-Language": "en"})["og:title"] == "Red vs Blue · 秋の決勝"


def test_a_link_to_a_moment_or_to_the_start_is_the_same_whatever_comes_after(server):
    match = server.create(DUEL)
    moved = match.declare(ADVANCE)["receipt"]["seq"]
    links = [
        f"{match.path}?lang=en&{query}"
        for query in (f"seq={moved}", "seq=1&spoilers=off", "spoilers=off", "show=highlights")
    ]
    before = [shown_by(server, link) for link in links]
    match.declare(CONCEDE)
    assert [shown_by(server, link) for link in links] == before
    moment, start = (Tags(page) for page, _ in before[:2])
    assert moment["og:title"].startswith("Turn 1 · 葵 vs 蓮")
    assert moment["og:description"].startswith("Wolf moves")
    assert start["og:description"] == "Hex skirmish: watch it from the start."
    assert len({before[0][1], before[1][1], shown_by(server, match.path)[1]}) == 3


def test_a_moment_tells_of_the_attack_that_was_let_through_rather_than_of_who_let_it(server):
    match = server.create(setup_sheet(DOLLS, red("a", (3000, 1000)), blue("b", (4000, 1000), "substitute")))
    match.declare({"type": "end_phase"})
    match.declare({"type": "fire_missile", "unit": "a"})
    head = match.declare({"type": "decline", "dice": [1]})["receipt"]["seq"]
    assert tags_of(server, f"{match.path}?seq={head}")["og:description"].startswith("A hits Blue's carrier")


def test_a_delayed_match_shows_nothing_of_what_is_held_back_even_once_that_has_been_drawn(server):
    match = server.create(DUEL, spectator_delay_s=100_000)
    coming = match.state()["seq"] + 1
    links = [match.path, f"{match.path}?seq={coming}"]
    before = [shown_by(server, link) for link in links]
    match.declare(ADVANCE)
    picture, as_player = (
        f"{match.path}/preview.png?seq={coming}",
        {"Authorization": f"Bearer {match.tokens['aoi']}"},
    )
    assert server.http.get(picture, headers=as_player).headers["cache-control"] == "no-store"
    assert server.http.get(picture).status_code == 404
    assert [shown_by(server, link) for link in links] == before
    assert server.http.get(match.path, headers=as_player).text == before[0][0]


def test_a_withdrawn_match_is_just_like_one_that_never_was(server):
    match = server.create(DUEL)
    endings = ["", "?seq=1", "/scoreboard", "/embed", "/preview.png", "/preview.png?seq=1"]
    held = [server.http.get(match.path + ending).raise_for_status() for ending in endings]
    assert {copy.headers["cache-control"] for copy in held} == {"no-cache"}
    match.set_private(True)
    for ending, copy in zip(endings, held, strict=True):
        never = server.http.get(f"/matches/{uuid4()}{ending}")
        now = server.http.get(match.path + ending, headers={"If-None-Match": copy.headers["etag"]})
        now = copy if now.status_code == 304 else now
        assert (now.status_code, now.content) == (never.status_code, never.content)


@pytest.mark.parametrize(
    "seq", ["0", "-3", "x", "", "9" * 5000, "%22%3E%3Cscript%3E"], ids=lambda seq: seq[:5]
)
def test_a_link_with_a_senseless_moment_shows_the_match(server, seq):
    match = server.create(DUEL)
    assert tags_of(server, f"{match.path}?seq={seq}")["og:title"] == tags_of(server, match.path)["og:title"]


def test_a_page_opens_without_its_tags_while_the_database_is_down(server):
    match = server.create(DUEL)
    with patch.object(server.services.match_reader, "view", side_effect=Unavailable("It is down.")):
        assert tags_of(server, match.path)["title"] == "Flattop"


@pytest.mark.parametrize(
    "setup",
    [DUEL, {}, sheet("tape-evening")["setup"], {"scenario": "hex-skirmish", "board": "tape"}],
    ids=["hexes", "table", "tape", "tape with no carriers"],
)
def test_every_board_is_drawn_once_with_red_on_the_left_and_blue_on_the_right(server, setup):
    match, jobs = server.create(setup), server.services.jobs
    with patch.object(jobs, "run", wraps=jobs.run) as drawing:
        first, again = (server.http.get(f"{match.path}/preview.png").content for _ in range(2))
    assert (drawing.call_count, again) == (1, first)
    picture = Image.open(io.BytesIO(first))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))
    left, right = ({c for _, c in picture.crop((x, 160, x + 600, 630)).getcolors(2**20)} for x in (0, 600))
    assert (RED in left, BLUE in left, RED in right, BLUE in right) == (True, False, False, True)


def test_a_tournament_names_its_winner_only_while_the_public_may_see_the_match(server):
    cup = RemoteTournament(server, "ab", title="Harbour Cup", rounds=1)
    assert tags_of(server, cup.path)["og:description"].startswith("Play has not started.")
    [match] = cup.pair()
    match.concede("b")
    tags = tags_of(server, cup.path)
    assert tags["og:title"] == "Harbour Cup"
    assert tags["og:description"] == "Finished after 1 round. Won by a. Hex skirmish, Swiss, 2 teams."
    match.set_private(True)
    assert (
        tags_of(server, f"{cup.path}?lang=ja")["og:description"]
        == "全1回戦の1回戦。ヘクス遭遇戦、スイス式、2チーム。"
    )
    closed = RemoteTournament(server, "ab", title="Closed Cup", private=True)
    assert tags_of(server, closed.path) == tags_of(server, "/")
