"""Every form and every verdict with which a referee rules, tried as in `test_writes`."""

import pytest
from playwright.sync_api import expect

from domain.record.keys import fingerprint
from tests.browser.careless import EXPECTED, QUICK, Held
from tests.browser.forms import field, fill_in, press, token_on_show
from tests.browser.playing import staged
from tests.browser.staging import from_sheet
from tests.browser.test_writes import RULE, careless, rulings, writes
from tests.support.devices import Device
from tests.support.table import MACHINES, blue, red

pytestmark = pytest.mark.slow

__all__ = ["careless"]

FORMS = {
    "Pause play": {},
    "Resume play": {},
    "Call time": {},
    "Extend the match": {"More turns": 2},
    "Correct a unit": {"SP": 1},
    "Correct armour": {"Armour": 1},
    "Correct a weapon": {"Broken": "yes"},
    "Set a condition": {},
    "Move a unit": {"Facing": 90},
    "Unit overboard": {},
    "Correct a carrier": {"HP": 50},
    "Add a player": {"Player's name": "ミオ"},
    "Add a unit": {"Player": "ミオ (Red)", "Unit's name": "アリス"},
    "Hand a unit over": {"Player": "ミオ (Red)"},
    "Change a player's side": {"Player": "ミオ (Red)"},
    "Withdraw a unit": {},
    "Withdraw a player": {"Player": "ミオ (Blue)"},
    "Appoint a referee": {"Referee's name": "モリ"},
    "Accept a key": {},
    "Renew the joint dice": {},
    "Award or overturn the result": {"Result": "Draw"},
}
"""What to fill in, in an order in which one match allows them all."""
NOTHING_TO_DO = ["Clear a table result", "Put the time right"]
"""That match has had no text from a table, and no leap of the clock."""
NEWCOMERS = {"Add a player": "mio", "Appoint a referee": "mori"}
"""They get the ids that a roster file would give them."""


@writes(RULE)
def test_every_form_on_the_referees_menu(server, visit, careless):
    units = red("mei", (1000, 1000), level="deck"), red("yui", (2000, 2000)), blue("rin", (3000, 2000))
    match = staged(server, MACHINES, *units, dice="joint", players_enter_dice=False)
    for captain in ("red-1", "blue-1"):
        Device(match, captain).ready()
    page = visit(f"{match.path}/referee", match.tokens["referee"], secure=True, expected=EXPECTED, **QUICK)
    menu, dialog = page.locator(".ruling-menu"), page.locator("dialog")
    expect(menu).to_be_visible()
    assert sorted(menu.locator("button").all_text_contents()) == sorted([*FORMS, *NOTHING_TO_DO])
    referee, phone = careless(page), Device(match, "blue-1")

    for title, entries in FORMS.items():
        if title == "Accept a key":
            phone.dispute(1)
            press(page, "Accept its key…")
            expect(field(dialog, "The new key").locator(":checked")).to_contain_text(fingerprint(phone.key))
        else:
            menu.get_by_text(title).click()
        fill_in(dialog, entries)
        step = "Record the ruling"
        if title == "Extend the match":
            step = Held("Enter", referee.button(step, "dialog"))
        referee.write(RULE, step, stored=rulings(match))
        if title in NEWCOMERS:
            assert server.get(match.path, token_on_show(page)).json()["member"] == NEWCOMERS[title]
        expect(dialog).to_have_count(0)
        if title == "Add a unit":
            assert "arisu" in match.state()["units"]


@writes(RULE)
def test_every_other_verdict_on_a_case(server, visit, careless):
    match = from_sheet(server, "hex-duel", 1)
    move = match.get("entries").json()["entries"][0]["seq"]
    match.dispute(move, "ren")
    page = visit(f"{match.path}/referee?tab=rulings", match.tokens["referee"], expected=EXPECTED, **QUICK)
    referee, dialog = careless(page), page.locator("dialog")
    desk = page.locator(".disputes")

    def rule(within, label):
        fill_in(within, {"Reason": f"{label}, on a second look."})
        referee.write(RULE, within.get_by_role("button", name=label, exact=True), stored=rulings(match))
        expect(dialog).to_have_count(0)

    def undo(label):
        page.locator(".entries li").first.get_by_role("button", name=label).click()
        rule(dialog, label)

    rule(desk, "Uphold")
    undo("Reopen the dispute")
    press(desk, "Correct…")
    fill_in(dialog, {"SP": 1})
    rule(dialog, "Record the ruling")
    match.dispute(match.state()["ledger"]["rulings"][-1]["seq"], "aoi")
    rule(desk, "Uphold and undo the ruling")

    page.locator(f".log [data-seq='{move}'] summary").click()
    press(page.locator(".log"), "Case file")
    rule(dialog, "Rewind to before this")
    undo("Undo the rewind")
