import json
import re

import pytest

from tests.support.sheets import ADVANCE, DUEL


def first_frames(server, match, by=None, **params):
    headers = {"Authorization": f"Bearer {match.tokens[by]}"} if by else {}
    with server.http.stream("GET", f"{match.path}/feed", headers=headers, params=params) as answer:
        answer.raise_for_status()
        return json.loads(next(line for line in answer.iter_lines() if line.startswith("data: "))[6:])


def test_a_page_may_load_nothing_inline_and_nothing_from_elsewhere(server):
    policy = server.http.get("/").headers["content-security-policy"]
    directives = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert directives["default-src"] == ["'none'"]
    assert directives["script-src"] == directives["style-src"] == directives["connect-src"] == ["'self'"]


def test_a_file_that_has_not_changed_is_not_sent_again(server):
    first = server.http.get("/static/lib/dom.js")
    again = server.http.get("/static/lib/dom.js", headers={"If-None-Match": first.headers["etag"]})
    assert first.headers["content-type"].startswith("text/javascript")
    assert (again.status_code, again.content) == (304, b"")


def test_a_pages_files_are_compressed_and_kept_for_good_under_this_version_alone(server):
    script = re.search(r'src="(/assets/(\w+)/pages/home/main.js)"', server.http.get("/").text)
    packed = server.http.get(script[1])
    plain = server.http.get(script[1], headers={"Accept-Encoding": "identity"})
    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
    assert packed.content == plain.content == server.http.get("/static/pages/home/main.js").content
    assert "immutable" in packed.headers["cache-control"]
    older = server.http.get(script[1].replace(script[2], "0" * 12))
    assert older.status_code == 404
    assert "immutable" not in older.headers.get("cache-control", "")


@pytest.mark.parametrize(
    "path", ["lib", "lib/nothing.js", "%2e%2e/shell.py", "lib/%00.js", "a" * 300 + ".js"]
)
def test_only_the_static_files_are_served(server, path):
    assert server.http.get(f"/static/{path}").status_code == 404


def test_a_wrong_address_gives_a_browser_a_page_and_a_program_a_problem(server):
    for_browser = server.http.get("/matches/cut-short", headers={"Accept": "text/html"})
    for_program = server.http.get("/matches/cut-short")
    assert for_browser.status_code == for_program.json()["status"] == 404
    assert for_browser.headers["content-type"].startswith("text/html")


def test_the_feed_keeps_to_the_spectator_delay(server):
    match = server.create(DUEL, spectator_delay_s=100_000)
    opening = len(match.events("referee"))
    head = match.declare(ADVANCE)["receipt"]["seq"]
    assert first_frames(server, match)[-1]["seq"] == opening
    assert first_frames(server, match, "aoi")[-1]["seq"] == head


def test_the_feed_of_a_private_match_needs_a_token(server):
    match = server.create(DUEL, private=True)
    assert server.http.get(f"{match.path}/feed").status_code == 404
    assert first_frames(server, match, "ren", after=1)[0]["seq"] == 2
