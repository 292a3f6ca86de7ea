"""Matches on somebody else's site."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.staging import from_sheet
from tests.support.browser import VENUE
from tests.support.pictures import set_portrait
from tests.support.sheets import ADVANCE, DUEL

pytestmark = pytest.mark.slow


@pytest.fixture
def blog(tmp_path, visit):
    """`blog(html)` opens a page on another host name and port."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        origin = f"http://localhost:{site.server_port}"

        def open_post(html, **options):
            (tmp_path / "index.html").write_text(f'<!doctype html><link rel="icon" href="data:,">{html}')
            return visit(f"{origin}/", blog=origin, **options)

        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield open_post
        site.shutdown()


def address(server, path):
    return f"http://{VENUE}:{urlsplit(server.url).port}{path}"


def frame(server, path):
    return f'<iframe src="{address(server, path)}" width="340" height="420"></iframe>'


def test_a_blog_embeds_a_live_match_and_more_replays_than_it_has_connections(blog, visit, server):
    live, finished = server.create(DUEL), from_sheet(server, "hex-duel")
    set_portrait(finished, "wolf", shade=0)
    viewer = visit(f"{finished.path}?seq=1")
    viewer.get_by_role("button", name="Share").click()
    viewer.get_by_role("button", name="Embed this match").click()
    code = viewer.get_by_label("HTML to paste").input_value()
    viewer.close()
    with_a_token = frame(server, f"{live.path}/embed#token={live.tokens['referee']}")
    page = blog(with_a_token + frame(server, f"{finished.path}/embed") * 5 + code, expected=["404"])
    watching, replay = (page.locator("iframe").nth(index).content_frame for index in (0, -1))

    expect(watching.locator(".connection")).to_have_text("Live")
    head = live.declare(ADVANCE)["receipt"]["seq"]
    expect(watching.get_by_role("slider")).to_have_value(str(head))
    expect(watching.locator(".caption")).to_contain_text("Wolf moves")

    # With the result hidden, even the chart shows no change of fortune.
    expect(replay.get_by_role("slider")).to_have_value("1")
    expect(replay.locator(".chart .trend").first).to_have_attribute("d", re.compile(r"^[^V]*V[^V]*$"))
    expect(replay.locator(".marker image")).to_have_count(1)
    replay.get_by_role("button", name="Play", exact=True).click()
    expect(replay.locator(".moment")).not_to_contain_text("Not started")
    expect(page.locator("iframe").nth(1).content_frame.locator(".result")).to_have_text("Red wins")

    # The referee's token, had it been taken from the address, would have kept it open.
    live.set_private(True)
    page.locator("iframe").first.scroll_into_view_if_needed()
    expect(watching.locator("main")).to_have_text("This match is private, or doesn't exist.")


def test_a_blog_reads_the_api_and_its_stream_but_can_send_no_token(blog, server):
    match = server.create(DUEL)
    read = """async ([match, token]) => {
      const outcome = (asking) => asking.then(({ status }) => status, () => "blocked");
      const stream = new EventSource(`${match}/stream`);
      const { data } = await new Promise((resolve) => stream.addEventListener("message", resolve));
      stream.close();
      return [
        JSON.parse(data).type,
        await outcome(fetch(`${match}/state`, { headers: { "If-None-Match": '"old"' } })),
        await outcome(fetch(`${match}/state?at=999`)),
        await outcome(fetch(`${match}/state`, { headers: { Authorization: `Bearer ${token}` } })),
        await outcome(fetch(`${match}/state`, { credentials: "include" })),
      ];
    }"""
    page = blog("", expected=["404", "CORS", "net::ERR_FAILED"])
    outcomes = page.evaluate(read, [address(server, f"/api/v1{match.path}"), match.tokens["referee"]])
    assert outcomes == ["match_created", 200, 404, "blocked", "blocked"]
