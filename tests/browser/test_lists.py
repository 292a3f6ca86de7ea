"""Lists keep up with the server, and Back returns to the same place in them."""

from playwright.sync_api import expect

from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import ADVANCE, DUEL
from tests.support.tournaments import RemoteTournament, team

CONCEDE = {"type": "concede", "side": "blue"}


def opened(visit, path, token=None, **options):
    """On a clock that the test can move."""
    page = visit("/api", **options)
    page.clock.install()
    page.goto(page.url.removesuffix("/api") + path + (f"#token={token}" if token else ""))
    return page


def test_the_home_page_keeps_its_page_through_back_and_follows_the_matches(visit, server):
    oldest, *_, newest = (server.create(DUEL, title=f"Bowsprit heat {number}") for number in range(11))
    newest.declare(ADVANCE)
    page = opened(visit, "/?q=bowsprit&finished=nonsense", phone=True)
    live, finished = (page.locator(f".matches.{status} .listing") for status in ("live", "finished"))
    page.get_by_role("button", name="Older").click()
    expect(live.locator("b")).to_have_text(["Bowsprit heat 0"])
    live.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Bowsprit heat 0")
    page.go_back()
    expect(live.locator("b")).to_have_text(["Bowsprit heat 0"])
    expect(live).to_be_in_viewport()
    expect(live).to_be_focused()
    expect(page.get_by_role("link", name="Watch live")).to_have_attribute("href", newest.path)

    # The second page is left with nothing on it, so the first is shown.
    oldest.declare(CONCEDE)
    page.clock.fast_forward(5000)
    expect(finished.locator(".badge")).to_have_text("Red wins")
    expect(live).to_have_count(10)
    expect(page.locator(".pager")).to_have_count(0)

    live.last.focus()
    newest.declare(CONCEDE)
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    page.clock.fast_forward(5000)
    expect(finished).to_have_count(2)
    expect(live.last).to_be_focused()


def test_the_organisers_lists_keep_up_even_after_losing_the_connection(visit, server):
    match, cup = server.create(DUEL, title="Taffrail final"), RemoteTournament(server, title="Taffrail cup")
    page = opened(visit, "/organise?q=taffrail", ORGANISER_TOKEN, expected=["ERR_INTERNET_DISCONNECTED"])
    row = page.locator(".entries li", has_text="Taffrail")
    expect(row).to_contain_text("Live")
    page.context.set_offline(True)
    page.clock.fast_forward(5000)
    expect(page.locator(".toasts")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    match.declare(CONCEDE)
    page.clock.fast_forward(5000)
    expect(row).to_contain_text("Red wins")

    page.get_by_role("button", name="Tournaments").click()
    expect(row).to_contain_text("0 teams")
    cup.commit("teams", team("gulls"))
    page.clock.fast_forward(5000)
    expect(row).to_contain_text("1 team")


def test_a_name_leads_to_its_page_whose_choices_outlast_a_reload(visit, server):
    name = "Capstan / <b>綱</b> & 100%"
    cup = RemoteTournament(server, "x", title="Capstan cup")
    cup.commit("teams", team("capstan", name=name))
    [fixture] = cup.pair()
    fixture.win("capstan")
    page = visit(cup.path)
    page.locator(".standings").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator(".totals dd")).to_have_text(["1", "1", "0", "0", "1–0"])
    expect(page.locator(".listing .outcome")).to_have_text("Won1 turn")

    page.get_by_label("Order").select_option("closest")
    page.get_by_label("Scenario", exact=True).select_option("carrier-battle")
    page.reload()
    expect(page.locator(".finished .empty")).to_contain_text("No match of that scenario")
    page.get_by_label("Scenario", exact=True).select_option("hex-skirmish")
    expect(page.locator(".listing")).to_contain_text("0% close")
    page.locator(".listing").click()
    page.locator(".score").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
