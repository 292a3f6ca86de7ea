"""What a browser may delete: it is asked not to, and links and receipts can be saved and used again."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_competing_host import saved
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.sheets import DUEL

pytestmark = pytest.mark.slow

COUNT_ASKING = (
    "navigator.storage.persist = async () => { sessionStorage.asked = +(sessionStorage.asked ?? 0) + 1; }"
)


def test_a_player_is_reminded_once_of_their_link_and_once_of_their_receipts(server, visit, tmp_path):
    match = server.create(DUEL, title="<b>Week 3", deadline={"phase_s": 86400})
    page = visit("/rules", secure=True)
    page.add_init_script(COUNT_ASKING)
    origin = page.evaluate("location.origin")
    page.goto(origin + match.path)
    expect(page.locator(".moment")).to_contain_text("movement")
    assert page.evaluate("sessionStorage.asked") is None

    page.goto(f"{origin}{match.path}/play#token={match.tokens['aoi']}")
    reminder = page.locator(".reminder")
    link = saved(reminder.get_by_role("button", name="Save my link"), tmp_path)
    page.reload()
    expect(page.locator(".controls[aria-busy=false]")).to_be_visible()
    expect(reminder).to_be_hidden()
    assert page.evaluate("sessionStorage.asked") == "1"

    page.get_by_role("button", name="Concede").click()
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    receipts = saved(reminder.get_by_role("button", name="Save them"), tmp_path)
    assert json.loads(receipts.read_text())["hash"] == match.events()[-1]["hash"]
    expect(reminder).to_be_hidden()

    emptied = visit(link.as_uri(), secure=True)
    expect(emptied.get_by_role("heading")).to_have_text("<b>Week 3")
    expect(emptied.locator("body")).to_contain_text(match.state()["ledger"]["keys"]["aoi"])
    emptied.get_by_role("link").click()
    expect(emptied.locator(".banner .who")).to_have_text("葵")


def test_an_organisers_saved_links_load_in_another_browser_if_they_still_work(server, visit, tmp_path):
    match, other = server.create(DUEL), server.create(DUEL)
    page = visit(f"/organise{match.path}", ORGANISER_TOKEN, expected=["401"])

    def load(page, text):
        file = {"name": "links.html", "mimeType": "text/html", "buffer": text.encode()}
        page.locator(".join-links input[type=file]").set_input_files(file)

    load(page, "name,side\n葵,red")
    expect(page.locator(".join-links")).to_contain_text("That isn't a file of join links")
    load(page, "\r\n".join(f"/#token={match.tokens[by]}" for by in ("aoi", "ren", "referee")))
    expect(page.get_by_role("button", name="Print 3 slips")).to_be_visible()
    links = saved(page.get_by_role("button", name="Save the links"), tmp_path)

    body_of(match.post("tokens/ren", by="organiser"), 201)
    second = visit(f"/organise{match.path}", ORGANISER_TOKEN, expected=["401"])
    load(second, f"{links.read_text()} #token={other.tokens['ren']}")
    expect(second.locator(".join-links")).to_contain_text("2 links were loaded. 2 in the file are no longer")
    expect(second.locator(".join-links li", has_text="蓮")).to_contain_text("Link not in this browser")
    second.locator(".join-links li", has_text="葵").get_by_role("button", name="Show link").click()
    expect(second.get_by_role("dialog")).to_contain_text(match.tokens["aoi"])
