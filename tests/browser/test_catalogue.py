"""An organiser's own catalogue, from a workbook, and the set-ups that they save."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED
from tests.browser.forms import answer, field, fill_in, press, printed_links, upload
from tests.browser.playing import Hand
from tests.browser.test_writes import careless, listed, row_button, writes
from tests.support.client import ORGANISER_TOKEN, RemoteMatch
from tests.support.sheets import EXAMPLES

pytestmark = pytest.mark.slow

__all__ = ["careless"]

SAVE, DELETE = "POST /setups", "DELETE /setups/*"
WORKBOOK = (EXAMPLES / "kitchen-catalogue.xlsx").read_bytes()
OWN = "Your own catalogue: 8 weapons, 2 abilities"
ROSTER = b"player,side,unit,model,gear,HP\nAoi,red,Alice,,Cork gun,\nRen,blue,Cleo,Cook,,9"


def test_a_workbook_becomes_a_saved_set_up_and_a_played_turn(server, visit):
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN, expected=["422"])
    fill_in(page, {"Scenario": "Doll skirmish", "Dice": "Real dice", "First side": "Red"})
    fill_in(page, {"With real dice": True})
    upload(page, "Read a catalogue file", "ours.csv", b"weapon,rating\nCork gun,four")
    expect(page.get_by_role("alert")).to_contain_text("column B: `rating` must be a whole number")
    upload(page, "Read a catalogue file", "ours.xlsx", WORKBOOK)
    expect(page.get_by_text("column K: the column `Made from` was not read")).to_be_visible()
    press(page, "Save this set-up")
    answer(page, "Save this set-up", "Save", {"The set-up's name": "Kitchen Cup"})

    page = visit("/organise/matches/new", ORGANISER_TOKEN)
    press(page, "Saved set-ups")
    row_button(page, "Kitchen Cup", "Use").click()
    expect(page.get_by_text(OWN)).to_be_visible()
    expect(page.locator(".roster")).to_contain_text("Red Parlourmaid")
    upload(page, "Read a roster file", "roster.csv", ROSTER)
    for name, x in (("Alice", 600), ("Cleo", 900)):
        unit = page.locator(".roster-unit").filter(has=page.get_by_text(name, exact=True))
        unit.locator("summary").first.click()
        unit.get_by_text("Starting place and numbers").click()
        fill_in(unit, {"x": x, "y": 500})
    press(page, "Start the match")
    press(page, "Start now")

    links = printed_links(page)
    tokens = {name: token for name, (_, token) in links.items()}
    match = RemoteMatch(server, links["Aoi"][0].split("/")[2], tokens)
    aoi = Hand(visit, match, "Aoi")
    aoi.declare("End movement")
    aoi.pick("Alice", "Cork gun").aim_at("Cleo").declare(dice=[4])
    aoi.declare("End action")
    ren = Hand(visit, match, "Ren")
    ren.declare("End movement")
    ren.declare("End action")
    state = match.state()
    # A 4 hits a rating of 4, for 4 + 1, less 1 for the Cook's apron. The roster gave Cleo 9 HP.
    assert (state["turn"], state["units"]["cleo"]["hp"]) == (2, 5)


@writes(SAVE, DELETE)
def test_a_set_up_is_saved_once_replaced_only_when_asked_and_deleted(server, visit, careless):
    page = visit("/organise/matches/new", ORGANISER_TOKEN, expected=[*EXPECTED, "409"])
    organiser, saved = careless(page), listed(server, "setups")
    press(page, "Save this set-up")
    fill_in(page.get_by_role("dialog"), {"The set-up's name": "Club night"})
    organiser.write(SAVE, "Save", stored=saved)

    fill_in(page, {"Turn limit": 3})
    press(page, "Save this set-up")
    press(page.get_by_role("dialog"), "Save")
    press(page, "Replace it")
    expect(page.get_by_role("dialog")).to_have_count(0)
    fill_in(page, {"Turn limit": 9, "Title": "Tonight"})
    press(page, "Saved set-ups")
    row_button(page, "Club night", "Use").click()
    expect(field(page, "Turn limit")).to_have_value("3")
    expect(field(page, "Title")).to_have_value("Tonight")

    press(page, "Saved set-ups")
    organiser.write(DELETE, row_button(page, "Club night", "Delete"), "Delete it", stored=lambda: -saved())
