"""A short pass in Firefox and WebKit. Every other browser test runs in Chromium."""

import os
import shutil
from contextlib import closing
from functools import partial, wraps

import pytest

from domain.audit.verify import verify
from tests.browser.captains import duel
from tests.browser.staging import from_sheet
from tests.support.browser import VENUE
from tests.support.cable import Cable
from tests.support.devices import Device
from tests.support.event_day import hall_setup
from tests.support.sheets import END_PHASE

pytestmark = pytest.mark.slow

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}

KEEP_WRITING = """return import("/static/declare/database.js").then(({ update }) => {
  const count = () => update("count", (before = 0) => before + 1);
  for (const _ of [1, 2]) (async () => { for (;;) await count(); })();
  return count();
});"""
TOAST_HEIGHT = """return import("/static/lib/components.js").then(
  ({ standingToast }) => standingToast("good", "Saved").offsetHeight,
);"""


@pytest.fixture(scope="module")
def wifi():
    relay = Cable()
    yield relay
    relay.close()


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request, wifi, tmp_path_factory):
    for program in PROGRAMS[request.param]:
        if not shutil.which(program):
            why = f"there is no {program} on PATH: .ci/run has Debian's packages for {request.param}"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    from tests.support import other_browsers

    launch = getattr(other_browsers, request.param)
    with closing(other_browsers.Tab(lambda: launch(tmp_path_factory.mktemp(request.param), wifi.url))) as tab:
        yield tab


@pytest.fixture
def tab(browser, wifi, server):
    wifi.plug_into(server)
    yield browser
    browser.attempt(lambda: browser.go("about:blank"))


def despite_a_silent_driver(test):
    @wraps(test)
    def attempt(tab, **fixtures):
        tab.attempt(partial(test, tab, **fixtures))

    return attempt


def at(host, server):
    return server.url.replace("127.0.0.1", host)


@despite_a_silent_driver
def test_a_spectator_at_a_venue_follows_a_match_and_goes_back_to_its_start(tab, server):
    match = from_sheet(server, "doll-carriers")
    tab.open(at(VENUE, server) + match.path).sees("Red wins", ".moment").sees("88/99", ".side-score.blue")
    assert tab.run("return isSecureContext") is False
    tab.type("Home").sees("99/99", ".side-score.blue")

    live = server.create(hall_setup())
    tab.open(f"{at(VENUE, server)}{live.path}?lang=ja").sees("移動", ".moment")
    live.declare({"type": "concede", "side": "red"})
    tab.sees("青軍の勝利", ".moment")


@despite_a_silent_driver
def test_a_captain_signs_and_rolls_joint_dice_with_a_key_and_a_share_that_outlast_the_page(tab, server):
    match = duel(server)
    ren, referee = Device(match, "ren"), Device(match, "referee")
    address = f"{at('localhost', server)}{match.path}/play"
    ren.ready()
    tab.open(address, match.tokens["aoi"]).sees("Signed", ".identity")
    tab.press("I'm ready", until=lambda: match.state().get("phase")).sees("movement", ".score")
    referee.declare(END_PHASE)
    referee.declare(END_PHASE)

    tab.open(address).sees("choose a target", ".banner")
    tab.press("Horn", ".editor button", until=lambda: tab.find("Horn", ".editor [aria-pressed=true]"))
    tab.press("Confirm", until=lambda: match.state()["ledger"].get("waiting"))
    ren.share()
    tab.sees("", ".caption .die")
    ren.declare({"type": "concede", "side": "blue"})
    tab.sees("You win", ".banner").sees("The record agrees with this device", ".own-check")
    assert verify(match.get("export").content.splitlines()).is_consistent


@despite_a_silent_driver
def test_the_table_screen_keeps_its_entries_through_a_reload_with_no_server(tab, server, wifi):
    # A first attempt may have left it out.
    wifi.plug_into(server)
    match = server.create(hall_setup())
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "blue-14"}])
    match.declare(END_PHASE)
    address = f"{at(VENUE, server)}{match.path}/table"
    tab.open(address, match.tokens["referee"]).sees("Red action", ".entry")
    # A missile that hits does its die and 4.
    tab.type("2 m 4 Enter").sees("91", ".side-score.blue")

    wifi.pull_out()
    tab.sees("Offline").type("3 m 2 Enter  4 m 5 Enter").sees("すみれ", ".waiting")
    tab.reload().waits(lambda: not tab.find("", ".desk"), "the page was not reloaded")
    wifi.plug_into(server)
    tab.reload().sees("76", ".side-score.blue")
    fired = [event["data"] for event in match.events() if event["type"] == "declared"][1:]
    assert [(each["unit"], each["dice"]) for each in fired] == [
        ("red-2", [4]),
        ("red-3", [2]),
        ("red-4", [5]),
    ]


@despite_a_silent_driver
def test_a_page_that_is_left_while_it_writes_doesnt_hold_up_the_next_pages_database(tab, server):
    first, second = (tab.open(f"{at('localhost', server)}/tournaments").run(KEEP_WRITING) for _ in range(2))
    assert second > first


@despite_a_silent_driver
def test_a_toast_is_no_taller_than_its_words(tab, server):
    assert tab.open(f"{at(VENUE, server)}/tournaments").run(TOAST_HEIGHT) < 100
