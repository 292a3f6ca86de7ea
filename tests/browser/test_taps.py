"""The second half of a double tap is dropped, quick deliberate taps are not, and an undo is announced."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import tap, tap_again
from tests.browser.playing import Hand, declared, staged
from tests.browser.test_bad_connection import give_up
from tests.support.event_day import hall_setup
from tests.support.referee import Referee
from tests.support.table import HEXES, blue, red

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("touch", [False, True])
def test_taps_at_the_table(server, visit, touch):
    match = server.create(hall_setup())
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "blue-14"}])
    match.declare({"type": "end_phase"})
    referee = Referee.at(visit, match, has_touch=touch)
    page = referee.page

    def button(name):
        return referee.entry.get_by_role("button", name=name, exact=True)

    def faces():
        return referee.waits().entry.locator("header .die").count()

    referee.type("13 n").waits()
    assert tap_again(page, tap(button("2"), touch=touch), 60, touch=touch)
    assert faces() == 2
    spot = tap(referee.entry.locator("[data-key=Backspace]"), touch=touch)
    referee.waits()
    assert tap_again(page, spot, 60, touch=touch)
    assert faces() == 0

    referee.type("Escape 7 m 1").waits()
    spot = tap(button("Record"), touch=touch)
    expect(button("Undo last entry")).to_be_visible()
    assert not tap_again(page, spot, 400, touch=touch)
    referee.type("8 m 2 Enter").waits()
    assert [each.get("unit") for each in referee.declared()] == [None, "red-7", "red-8"]

    # With the browser's own timing.
    page.evaluate("delete PointerEvent.prototype.timeStamp")
    button("Undo last entry").dblclick()
    referee.waits().sees("Undone: Referee declares “さくら", ".toasts")
    assert len(match.state()["ledger"]["rulings"]) == 2


def test_back_and_amend_do_not_land_on_what_takes_their_place(server, visit):
    match = server.create(hall_setup())
    match.declare({"type": "move", "unit": "red-2"})
    referee = Referee.at(visit, match)

    for keys, name, step in (("7", "Back", "unit"), ("7 v", "Back", "menu"), ("Escape", "Amend", "entries")):
        button = referee.type(keys).waits().entry.locator(".controls").get_by_role("button", name=name)
        spot = tap(button)
        expect(referee.entry).to_have_attribute("data-step", step)
        assert not tap_again(referee.page, spot, 60)
        assert not tap_again(referee.page, spot, 400)
    assert match.state()["ledger"]["rulings"] == []


def test_a_double_tap_on_the_last_confirm_does_not_end_the_phase(server, visit):
    match = staged(server, HEXES, red("wolf", (0, 0)), blue("horn", (4, 0)))
    hand = Hand(visit, match, "red-1", phone=True).press("Face 60°")
    spot = tap(hand.button("Confirm"), touch=True)
    expect(hand.banner).to_contain_text("Nothing is left to move")
    expect(hand.button("End movement")).to_be_enabled()
    for gap_ms in (60, 400):
        assert not tap_again(hand.page, spot, gap_ms, touch=True)
    assert [each["type"] for each in declared(match)] == ["move"]


def test_an_entry_that_is_undone_before_it_is_sent_is_announced_too(server, visit):
    referee = Referee.at(visit, server.create(hall_setup()), expected=["net::ERR_"])
    referee.page.context.set_offline(True)
    referee.sees("Offline").type("e Enter  7 m 1 Enter  u").sees("Undone: 7 もみじ", ".toasts")


def test_reaching_for_the_bar_after_a_failed_send_keeps_the_order_in_sight(server, visit):
    match = staged(server, HEXES, red("wolf", (0, 0)), blue("horn", (4, 0)))
    hand = Hand(visit, match, "red-1", phone=True, expected=["net::ERR_"]).press("Face 60°")
    page = hand.page
    page.clock.install()
    page.route("**/declarations*", lambda route: route.abort())
    expect(hand.button("Confirm")).to_be_enabled()
    before = page.evaluate("scrollY")
    hand.press("Confirm")
    give_up(page)
    for name in ("Send it again", "Confirm"):
        hand.button(name).focus()
    assert page.evaluate("scrollY") == before

    # What lies under the bar is still brought clear of it.
    fold = page.locator(".orders summary").last
    fold.evaluate("(fold) => scrollBy(0, fold.getBoundingClientRect().bottom - innerHeight + 10)")
    fold.focus()
    assert (
        fold.bounding_box()["y"] + fold.bounding_box()["height"] <= page.locator(".bar").bounding_box()["y"]
    )
