"""Who sees what: links, public pages, signing out, replaced links and the way back to a seat."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.forms import answer, field, press
from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import DUEL
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

LONG_DELAY_S = 360_000


def go(page, address):
    """In the same tab."""
    origin = urlsplit(page.url)
    page.goto(f"{origin.scheme}://{origin.netloc}{address}")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def walk(page, start, seen):
    """Follows every link, once to each kind of page, and opens each tab. Yields the kind and the markup."""
    waiting = [start]
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"[0-9a-f-]{36}|[?].*?(?=#|$)", "", address)
        if kind in seen or kind.startswith(("/rules", "/api", "/verify/saved")):
            continue
        seen.add(kind)
        if urlsplit(address).path == urlsplit(page.url).path:
            go(page, "/static/icon.svg")  # Or a change of fragment alone would load nothing yet.
        go(page, address)
        expect(page.locator("main h1").first).to_be_visible()
        for tab in [None, *page.locator("nav.tabs button").all()]:
            if tab:
                shown = page.locator("nav.tabs:has(button) + .stack > *").first.element_handle()
                tab.click()
                if tab.inner_text() not in ("Rule", "Rulings"):  # They show the same element again.
                    shown.wait_for_element_state("hidden")
            yield kind, page.content()
            waiting += page.eval_on_selector_all(
                "a[href^='/']", "all => all.map(a => a.getAttribute('href'))"
            )


def test_no_page_that_a_link_leads_to_holds_its_readers_token(empty_server, visit):
    cup = RemoteTournament(empty_server, "ab", private=True)
    [match] = cup.pair()
    match.dispute(2, "a")
    empty_server.post("/drafts", ORGANISER_TOKEN, DUEL)
    signed = {"/organise/matches/", "/drafts/", "/tournaments/#seat=organiser"}
    seen = set()
    for token, start, reached in (
        (ORGANISER_TOKEN, "/organise", {*signed, "/matches//referee#seat=organiser"}),
        (cup.tokens["a"], cup.path, {"/matches//play", "/matches//scoreboard"}),
    ):
        page = visit("/static/icon.svg", at=empty_server, expected=["404"])
        pages = list(walk(page, f"{start}#token={token}", seen))
        assert [kind for kind, markup in pages if token in markup] == []
        assert {goal for goal in reached if not any(kind.startswith(goal) for kind, _ in pages)} == set()


def test_a_plain_address_shows_the_public_view_whatever_the_browser_holds(server, visit):
    cup = RemoteTournament(server, "abcd", spectator_delay_s=LONG_DELAY_S)
    delayed, secret = cup.pair()
    secret.concede(secret.blue)
    secret.set_private(True)
    page = visit(cup.path, cup.tokens["referee"], expected=["404"])
    link(page, "Referee").click()
    expect(page.locator(".connection")).to_have_text("Live")
    link(page, "Scoreboard").click()
    expect(page.locator(".connection")).to_contain_text("Delayed")
    go(page, delayed.path)
    expect(page.locator(".connection")).to_contain_text("Delayed")

    go(page, f"/organise{cup.path}#token={ORGANISER_TOKEN}")
    link(page, "Public page").click()
    expect(page.get_by_text("1 private match is left out")).to_be_visible()
    expect(page.get_by_text("Matches for")).to_have_count(0)
    link(page, "Back to your seat").click()
    expect(page.get_by_text("Matches for Referee")).to_be_visible()

    go(page, f"/organise{secret.path}")
    link(page, "Public page").click()
    expect(page.get_by_role("alert")).to_contain_text("private")
    link(page, "Show the private view").click()
    expect(page.locator(".connection")).to_have_text("Finished")
    page.reload()
    link(page, "Show the public view").click()
    expect(page.get_by_role("alert")).to_contain_text("private")

    go(page, f"{delayed.path}/scoreboard")
    expect(page.locator(".connection")).to_be_visible()
    delayed.set_private(True)
    expect(page.get_by_role("alert")).to_contain_text("private")


def test_signing_out_reaches_every_tab_and_leaves_a_seat_unless_asked(server, visit):
    match, other = (server.create(DUEL, private=True) for _ in range(2))
    page = visit("/organise", ORGANISER_TOKEN, expected=["404"])
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()

    def tab(address):
        opened = page.context.new_page()
        opened.goto(page.url.replace("/organise", address))
        expect(opened.locator("main h1")).to_be_visible()
        return opened

    managing, watching = tab(f"/organise{match.path}"), tab(f"{other.path}#token={ORGANISER_TOKEN}")
    away, playing = tab(f"/organise{match.path}"), tab(f"{match.path}/play#token={match.tokens['aoi']}")
    go(away, "/static/icon.svg")
    press(page, "Sign out")
    answer(page, "Sign out", "Sign out")

    away.go_back()
    for each in (page, managing, away):
        expect(field(each, "Organiser's token")).to_be_visible()
    expect(watching.get_by_role("alert")).to_contain_text("private")
    expect(playing.locator(".banner")).to_be_visible()
    for each in (page, managing, watching, away, playing):
        assert ORGANISER_TOKEN not in each.evaluate("JSON.stringify([localStorage, sessionStorage])")

    field(page, "Organiser's token").fill(ORGANISER_TOKEN)
    press(page, "Sign in")
    press(page, "Sign out")
    answer(page, "Sign out", "Sign out", {"Also forget the seat": True})
    expect(playing.get_by_role("alert")).to_contain_text("private")


def test_a_replaced_link_says_so_and_leaves_the_public_pages_open(server, visit):
    cup = RemoteTournament(server, "ab")
    [match] = cup.pair()
    own_link = match.post("tokens/a-pilot").json()["token"]
    player = visit(f"{match.path}/play", own_link, phone=True, expected=["401"])
    expect(player.locator(".banner")).to_be_visible()

    organiser = visit(f"/organise{cup.path}?tab=links", ORGANISER_TOKEN)
    press(organiser.get_by_role("listitem").nth(1), "Reissue")
    expect(organiser.get_by_role("dialog")).to_contain_text("any link for a single match")
    answer(organiser, "A new link for a", "Reissue")
    expect(player.locator(".banner")).to_contain_text("has been replaced")
    player.reload()
    expect(player.get_by_role("alert")).to_contain_text("has been replaced")

    for address in (f"{match.path}/scoreboard", match.path):
        go(player, address)
        expect(player.locator(".connection")).to_have_text("Live")
    go(player, f"{cup.path}#token={cup.tokens['a']}")
    expect(player.get_by_text("Your link has been replaced")).to_be_visible()
    expect(player.get_by_role("region", name="Standings")).to_be_visible()


def test_the_home_page_leads_back_to_each_seat_that_is_still_in_play(server, visit):
    match, over = (server.create(DUEL, title=title, private=True) for title in ("<b>Ours</b>", "Over"))
    over.declare({"type": "concede"}, by="aoi")
    page = visit(f"{over.path}/play", over.tokens["aoi"], expected=["40[14]"])
    for seat, holder in (("referee", "referee"), ("play", "ren"), ("play", "aoi")):
        expect(page.locator(".match-heading")).to_be_visible()
        go(page, "/static/icon.svg")
        go(page, f"{match.path}/{seat}#token={match.tokens[holder]}")
    expect(page.locator(".banner")).to_be_visible()
    match.post("tokens/ren")

    home = page.context.new_page()
    home.goto(page.url.partition("/matches")[0])
    seats = home.get_by_role("region", name="Your seats").get_by_role("status")
    expect(seats).to_have_text([re.compile(" · <b>Ours</b>"), re.compile("^Referee · ")])
    press(seats.first, "Forget")
    press(home.get_by_role("dialog"), "Forget")
    expect(page.get_by_role("alert")).to_contain_text("private")
    link(seats, "Back to your seat").click()
    expect(home.get_by_role("button", name="Rule", exact=True)).to_be_visible()
