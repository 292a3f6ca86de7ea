"""Pages that sign their entries, give their shares of joint dice, and know what they didn't enter."""

import json
import re

import pytest
from playwright.sync_api import expect

from domain.audit.verify import verify
from domain.record.keys import fingerprint
from tests.browser.captains import duel, ready_captains
from tests.browser.playing import Hand
from tests.support.devices import Device, types_of
from tests.support.event_day import hall_setup
from tests.support.referee import Referee
from tests.support.sheets import END_PHASE
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
KEPT = """async ([name, changes]) => {
  const { update } = await import("/static/declare/database.js");
  return update(name, (kept) => ({ ...kept, ...changes }));
}"""


def assert_verifies(match):
    assert verify(match.get("export").content.splitlines()).is_consistent


def test_two_captains_roll_joint_dice_through_a_hidden_tab_a_closed_one_and_a_lost_share(server, visit):
    match = duel(server, first=None)
    referee = Device(match, "referee")
    aoi, ren = ready_captains(visit, match)
    expect(aoi.page.locator(".score")).to_contain_text("movement")
    ren.page.evaluate(HIDE)

    def attack():
        while (
            (phase := match.state()["phase"])["kind"] != "action" or phase["side"] != "red" or phase["fired"]
        ):
            referee.declare(END_PHASE)
        expect(aoi.banner).to_contain_text("choose a target")
        aoi.aim_at("Horn").press("Confirm")

    attack()
    expect(aoi.page.locator(".caption .die").last).to_be_visible()
    expect(aoi.page.locator(".commit.red").filter(has=aoi.page.locator(".roll")).last).to_contain_text("Wolf")
    expect(aoi.page.locator(".log")).not_to_contain_text(re.compile("share|signed|seed"))

    ren.page.goto("about:blank")
    attack()
    expect(aoi.banner).to_contain_text("Waiting for 蓮")
    expect(aoi.page.locator(".score")).to_contain_text("The roll waits for 蓮")
    expect(aoi.page.locator(".caption")).to_contain_text("Wolf")
    referee.rule(pause=True)
    ren.page.go_back()
    expect(aoi.page.locator(".score")).to_contain_text("paused")
    referee.rule(pause=False)

    shares = f"shares:{match.id}:ren"
    ren.page.evaluate(KEPT, [shares, {"secrets": {}}])
    attack()
    ren.press("Ask the referee to renew the dice")
    expect(ren.page.locator(".alarms")).to_contain_text("You have asked")
    referee.rule(dispute=match.state()["ledger"]["disputes"][0]["seq"], renew_dice=True)
    expect(aoi.page.locator(".toasts")).to_contain_text("voided without its roll")
    expect(aoi.page.locator(".commit.voided").first).to_contain_text("Wolf")

    # As after a restore: the record lacks what the last receipt vouches for.
    given = ren.page.evaluate(KEPT, [shares, {}])["given"]
    lost = given["receipt"] | {"hash": "f" * 64}
    ren.page.evaluate(KEPT, [shares, {"given": given | {"receipt": lost}}])
    aoi.declare("I'm ready")
    with ren.page.expect_download() as proof:
        ren.press("Download the proof")
    assert json.loads(proof.value.path().read_text().splitlines()[0]) == lost
    ren.press("Go on with a fresh share").press("Go on with a fresh share", "dialog")
    expect(ren.page.locator(".alarms")).to_be_hidden()
    ren.declare("I'm ready")
    attack()
    expect(aoi.page.locator(".caption .die").last).to_be_visible()

    types = types_of(match.events())
    assert (types.count("roll_awaited"), types.count("roll_abandoned")) == (5, 1)
    expect(aoi.page.locator(".alarms")).to_be_hidden()
    assert_verifies(match)


def test_a_player_hears_that_the_host_signed_first_and_takes_their_name_back(server, visit):
    match = duel(server, dice="table", signatures="required")
    aoi = Hand(visit, match, "aoi", secure=True, phone=True)
    alarms = aoi.page.locator(".alarms")
    host = Device(match, "aoi")
    host.declare({"type": "move", "unit": "wolf", "facing": 60})
    expect(alarms).to_contain_text(f"signed with the key {fingerprint(host.key)}")
    aoi.page.reload()
    expect(aoi.button("That wasn't me")).to_be_in_viewport()

    aoi.press("Noted").press("Ask to use this device")
    [case] = eventually(lambda: match.state()["ledger"]["disputes"])
    expect(alarms).to_contain_text(fingerprint(case["key"]))
    Device(match, "referee").rule(dispute=case["seq"], accept_key={"author": "aoi", "key": case["key"]})
    # The page must hear of the ruling first, or its order is refused as out of date.
    expect(alarms).to_be_hidden()
    aoi.declare("End movement")
    expect(alarms).to_be_hidden()
    aoi.press("Signed")
    expect(aoi.page.get_by_role("dialog")).to_contain_text(f"--signer aoi={case['key']}")

    over_plain_http = visit(f"{match.path}/play", match.tokens["ren"])
    expect(over_plain_http.locator(".alarms")).to_contain_text("takes only signed entries")


def test_on_plain_http_two_tabs_know_their_own_entries_from_anothers(server, visit):
    match = duel(server, dice="table")
    aoi = Hand(visit, match, "aoi")
    twin = aoi.page.context.new_page()
    twin.goto(aoi.page.url)
    aoi.press("Face 60°").declare()
    match.declare(END_PHASE, by="aoi")
    for page in (twin, aoi.page):
        expect(page.locator(".alarms")).to_contain_text("An entry in your name didn't come from this browser")
        expect(page.locator(".identity")).to_have_text("Unsigned")
    aoi.press("Noted")
    expect(twin.locator(".alarms")).to_be_hidden()


def test_the_outbox_signs_a_burst_once_and_holds_what_would_land_in_another_phase(server, visit):
    match = server.create(hall_setup(), signatures="required")
    referee = Referee.at(visit, match, secure=True, expected=["ERR_"])
    page, signatures = referee.page, []

    def lose_the_answer(route):
        signatures.append(route.request.headers["flattop-signature"])
        route.fetch()
        route.abort()

    page.route("**/declarations*", lose_the_answer)
    referee.type("e Enter  2 a 3 1 Enter  12 m 4 Enter  e Enter  e Enter").waits()
    page.reload()
    sent = len(signatures)
    eventually(lambda: page.wait_for_timeout(20) or len(signatures) > sent)
    page.unroute_all(behavior="wait")
    referee.sees("Blue action", ".score")
    events = match.events()
    signed = [event["data"]["signature"] for event in events if event["type"] == "signed"]
    assert set(signatures) == {signed[0]}
    assert len(signed) == types_of(events).count("declared") >= 5

    page.route("**/previews*", lambda route: route.abort())
    referee.waits().type("e Enter").waits()
    captain = next(player for player in match.state()["players"].values() if player["side"] == "blue")
    Device(match, captain["id"]).declare(END_PHASE)
    page.unroute_all(behavior="wait")
    referee.sees("no longer in the phase", ".waiting").sees("Red movement", ".score")
    expect(page.locator(".alarms")).to_be_hidden()
    assert_verifies(match)
