from datetime import datetime, timedelta

from playwright.sync_api import expect

from domain.model.rule_ids import Rule
from tests.browser.staging import from_sheet
from tests.support.sheets import ADVANCE, DUEL


def test_the_home_page_searches_and_pages(visit, server):
    for number in range(11):
        server.create(DUEL, title=f"Quarterdeck heat {number} <b>")
    from_sheet(server, "hex-duel", title="Quarterdeck final").dispute(2, "aoi", "Too far.")
    page = visit("/")
    page.get_by_role("searchbox").fill("quarterdeck")
    live, finished = (page.locator(f".matches.{status} .listing") for status in ("live", "finished"))
    expect(page).to_have_url(page.url.split("?")[0] + "?q=quarterdeck")
    page.reload()
    expect(live).to_have_count(10)
    expect(finished.locator(".badge")).to_have_text(["1 dispute", "Red wins"])

    page.get_by_role("button", name="Older").first.click()
    expect(live.locator("b")).to_have_text(["Quarterdeck heat 0 <b>"])
    finished.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Quarterdeck final")


def test_the_home_page_features_the_match_last_played_in_and_none_that_has_gone_quiet(visit, server):
    finished = from_sheet(server, "hex-duel", title="Forecastle final")
    played, abandoned = (server.create(DUEL, title=f"Forecastle heat {number}") for number in (1, 2))
    abandoned.declare(ADVANCE)
    played.declare(ADVANCE)
    server.create(DUEL, title="Forecastle heat 3")
    server.create(title="Forecastle heat 4").declare({"type": "ready", "side": "red", "nonce": "0" * 16})
    page = visit("/?q=forecastle")
    expect(page.get_by_role("link", name="Watch live")).to_have_attribute("href", played.path)

    # The order in which the answers come makes no difference, however much time passes between them.
    choose = """async ([ids, now]) => {
      const { chooseFeatured } = await import("/static/pages/home/featured.js");
      const get = async (path) => ({ seq: 2, delay_s: 0, events: [{ at: ids[path.split("/")[2]] }] });
      Date.now = () => (now += 60_000);
      return (await chooseFeatured({ get }, Object.keys(ids).map((id) => ({ id })))).id;
    }"""
    times = {"earlier": "1970-01-01T00:00:01Z", "later": "1970-01-01T00:00:02Z"}
    assert page.evaluate(choose, [times, 0]) == "later"
    page.reload()

    page.clock.set_fixed_time(datetime.fromisoformat(played.state()["at"]) + timedelta(hours=1))
    page.reload()
    expect(page.get_by_role("link", name="Watch the replay")).to_have_attribute("href", finished.path)


def test_the_rulebook_follows_the_browsers_language_until_it_is_switched(visit):
    page = visit("/rules#missile.roll", language="ja", phone=True)
    expect(page.get_by_role("heading", level=1)).to_have_text("ルールブック")
    expect(page.locator("article:target")).to_be_in_viewport()
    expect(page.locator("article[id]")).to_have_count(len(Rule))
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Rulebook")
    page.get_by_role("searchbox").fill("land.clumsy")
    expect(page.locator('[id="land.clumsy"]')).to_be_visible()
    expect(page.locator('[id="missile.roll"]')).to_be_hidden()


def test_the_api_reference_lists_every_route_and_links_to_its_shapes(visit, server):
    paths = server.get("/openapi.json").json()["paths"]
    page = visit("/api")
    expect(page.locator(".operation")).to_have_count(sum(map(len, paths.values())))
    page.locator("#declare summary").click()
    page.locator("#declare").get_by_role("link", name="FireMissile").click()
    expect(page.locator("article:target")).to_contain_text('"fire_missile"')
