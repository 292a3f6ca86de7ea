"""The buttons that deal with keys and shares, tried as in `test_writes`."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.captains import duel
from tests.browser.careless import EXPECTED, QUICK, Careless
from tests.browser.forms import fill_in, press
from tests.browser.playing import Hand, declared
from tests.browser.test_devices import KEPT
from tests.browser.test_writes import DECLARE, DISPUTE, RULE, careless, counter, rulings, writes
from tests.support.devices import Device, types_of
from tests.support.sheets import END_PHASE, SHOOT

pytestmark = pytest.mark.slow

__all__ = ["careless"]


def disputes(match):
    return counter(lambda: match.state()["ledger"]["disputes"])


@writes(DISPUTE)
def test_a_player_whose_name_another_device_has_taken(server, visit, careless):
    match = duel(server, dice="table", signatures="required")
    Device(match, "aoi").declare(END_PHASE)
    aoi = Hand(visit, match, "aoi", secure=True, phone=True, expected=EXPECTED)
    player, referee = careless(aoi.page, touch=True), Device(match, "referee")

    def dismiss():
        referee.rule(dispute=match.state()["ledger"]["disputes"][-1]["seq"], verdict="dismissed")
        expect(aoi.button("Ask to use this device")).to_be_visible()

    player.write(DISPUTE, aoi.button("Ask to use this device"), stored=disputes(match))
    dismiss()
    # The answer never came, so the same words still have their key. They are a new request all the same.
    aoi.press("Ask to use this device")
    expect(aoi.page.get_by_text("Ask to use this device")).to_have_count(0)
    assert disputes(match)() == 2
    dismiss()
    aoi.press("Second device")
    player.write(DISPUTE, "Ask to use this device", stored=disputes(match))
    fill_in(aoi.press("That wasn't me").page, {"What is wrong?": "I never ended my movement."})
    player.write(DISPUTE, "Call the referee", stored=disputes(match))


@writes(DECLARE, DISPUTE, RULE)
def test_a_captain_who_loses_a_share_and_the_referee_who_renews_the_dice(server, visit, careless):
    match = duel(server)
    aoi = Device(match, "aoi")
    aoi.ready()
    ren = Hand(visit, match, "ren", secure=True, phone=True, expected=EXPECTED)
    player, shares = careless(ren.page, touch=True), f"shares:{match.id}:ren"
    again, stored = [ren.button("Send it again")], counter(lambda: declared(match))
    player.write(DECLARE, ren.button("I'm ready"), again=again, stored=stored)

    aoi.declare(END_PHASE)
    ren.declare("End movement")
    ren.page.evaluate(KEPT, [shares, {"secrets": {}}])
    aoi.declare(SHOOT)
    player.write(DISPUTE, ren.button("Ask the referee to renew the dice"), stored=disputes(match))

    page = visit(f"{match.path}/referee", match.tokens["referee"], secure=True, expected=EXPECTED, **QUICK)
    press(page, "Renew the joint dice…")
    expect(page.locator("dialog .preview")).to_be_visible()
    careless(page).write(RULE, "Record the ruling", stored=rulings(match))
    assert types_of(match.events()).count("roll_abandoned") == 1

    # The page gives its share by itself, and tries until it has.
    def shoot():
        aoi.declare(SHOOT)

    def given():
        return [each["type"] for each in declared(match)].count("share")

    aoi.ready()
    ren.declare("I'm ready")
    player.hang_and_drop(DECLARE, shoot, doubt="The roll waits for")
    assert given() == 0
    player.lose_the_answer(until=given)
    aoi.share()
    expect(ren.page.locator(".caption .die").last).to_be_visible()
    assert given() == 2


def test_the_roll_for_first_that_a_captains_page_asks_for_by_itself(server, visit):
    match = duel(server, first=None)
    Device(match, "aoi").ready()
    ren = Hand(visit, match, "ren", secure=True, phone=True, expected=EXPECTED)
    player = Careless(ren.page, server, set(), touch=True)
    player.meet_every_fault(DECLARE, "roll_first", ren.button("I'm ready").click)
    assert [each["type"] for each in declared(match)].count("roll_first") == 1


def test_the_readiness_that_the_bots_challenger_gives_by_itself(server, visit, demo):
    page = visit("/", expected=EXPECTED, **QUICK)
    press(page, "Play the bot")
    challenge = page.get_by_role("button", name="Hex skirmish").click
    Careless(page, server, set()).meet_every_fault(DECLARE, "ready", challenge)
    expect(page.get_by_role("button", name="End movement")).to_be_visible()
    events = server.get(re.search(r"/matches/[\w-]+", page.url)[0] + "/events").json()["events"]
    assert [event["data"].get("type") for event in events].count("ready") == 2
