"""A league played over days: deadlines on the pages, the referee's queue, and a hidden tab's turn."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED
from tests.browser.forms import answer, fill_in, press
from tests.browser.playing import Hand, declared, staged
from tests.browser.test_writes import DECLARE, careless, counter, writes
from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import DUEL, END_PHASE
from tests.support.table import DOLLS, blue, red, setup_sheet
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

__all__ = ["careless"]

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# The headless browser shows no notifications, so these are kept instead.
KEEP_NOTICES = """window.notices = [];
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(title) { notices.push(title); }
  close() {}
};"""


def test_a_missed_deadline_is_shown_to_all_and_the_other_side_acts_on_it(empty_server, visit):
    server = empty_server
    match = server.create(DUEL, title="Week 3", deadline={"phase_s": 1}, players_enter_dice=True)
    ren = visit(f"{match.path}/play", match.tokens["ren"], at=server, phone=True)
    expect(ren.locator(".banner .deadline")).to_contain_text(re.compile("Red's phase:.*overdue"))
    expect(ren).to_have_title("● The other side is overdue · Flattop")

    page = visit("/disputes", match.tokens["referee"], at=server)
    expect(page.locator(".waiting li")).to_contain_text(re.compile(r"Overdue Week 3Red \(葵\) for \d+ "))
    origin = page.url.removesuffix("/disputes")
    for path in ("", "/scoreboard", "/referee"):
        page.goto(f"{origin}{match.path}{path}#token={match.tokens['referee']}")
        expect(page.locator(".deadline")).to_contain_text("overdue")

    press(ren, "End Red's phase")
    answer(ren, "End Red's phase", "End Red's phase")
    expect(ren.locator(".banner")).to_contain_text("Your turn to move")
    expect(ren.locator(".remedy button")).to_have_count(0)
    match.rule(pause=True)
    expect(page.locator(".deadline")).to_contain_text(re.compile("Blue's phase:.*stopped"))

    sheet = setup_sheet(DOLLS, red("a"), blue("b"), board="tape", deadline={"phase_s": 1, "remedy": "claim"})
    tape = server.create(sheet)
    page.goto(f"{origin}{tape.path}/table#token={tape.tokens['referee']}")
    expect(page.locator(".deadline")).to_contain_text("overdue")
    for button in ("Claim the match", "Blue", "Record"):
        page.locator(".entry").get_by_role("button", name=button).click()
    expect(page.locator(".log")).to_contain_text("Blue wins: Red missed its deadline")


@writes(DECLARE)
def test_each_remedy_is_stored_once_on_a_connection_that_fails(empty_server, visit, careless):
    server = empty_server

    def act(match, player, *labels):
        hand = Hand(visit, match, player, at=server, phone=True, expected=EXPECTED)
        person, again = careless(hand.page, server, touch=True), [hand.button("Send it again")]
        for label in labels:
            button = person.button(label, ".remedy")
            expect(button).to_be_visible()
            person.write(DECLARE, button, label, again=again, stored=counter(lambda: declared(match)))

    units = red("mei", (2000, 2000)), blue("rin", (2300, 2000), weapons=["pistol"], standing_order="ask")
    match = staged(server, DOLLS, *units, phases=1, deadline={"phase_s": 1})
    match.declare({"type": "attack", "unit": "mei", "weapon": "gun", "target": "rin", "dice": [6]})
    act(match, "red-1", "Go on without Blue's reaction")
    act(match, "blue-1", "End Red's phase")
    assert [each["type"] for each in declared(match)[-2:]] == ["decline", "end_phase"]

    match = server.create(DUEL, players_enter_dice=True, deadline={"phase_s": 1, "remedy": "claim"})
    act(match, "ren", "Claim the match")
    assert match.state()["result"]["winner"] == "blue"


def test_a_match_that_a_slip_has_replaced_says_so_first_and_calls_nobody(server, visit):
    cup = RemoteTournament(server, "ab")
    [table] = cup.pair()
    page = visit(f"{table.path}/play", cup.tokens[table.red], phone=True)
    page.clock.install()
    page.reload()
    expect(page).to_have_title(re.compile("^●"))
    cup.report(table, "blue")
    page.clock.fast_forward("15")
    expect(page.get_by_text("This match doesn't count")).to_be_in_viewport()
    expect(page).to_have_title(re.compile("^Harbour Cup"))


def test_a_hidden_tab_learns_of_its_turn_without_its_feed(server, visit):
    match = server.create(DUEL, title="Week 4")
    plain = visit(f"{match.path}/play", match.tokens["ren"])
    secure = visit(f"{match.path}/play", match.tokens["ren"], secure=True)
    secure.add_init_script(KEEP_NOTICES)
    for page in (plain, secure):
        page.clock.install()
        page.reload()
        expect(page.locator(".banner")).to_contain_text("Waiting for Red")
    expect(plain.get_by_label("Notify me of my turn")).to_have_count(0)
    secure.get_by_label("Notify me of my turn").check()
    for page in (plain, secure):
        with page.expect_event("requestfailed", lambda request: "/feed" in request.url):
            page.evaluate(HIDE)

    match.declare(END_PHASE, "aoi")
    for page in (plain, secure):
        page.clock.fast_forward("15")
        expect(page).to_have_title("● Your turn to move · Flattop")
        expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
        expect(page.locator(".banner")).to_contain_text("Waiting for Red")
    assert secure.evaluate("notices")[1:] == ["Your turn to move"]


def test_the_form_sends_a_deadline_only_if_one_is_given(visit):
    page = visit("/organise/matches/new", ORGANISER_TOKEN)
    expect(page.get_by_label("Deadline per phase")).to_be_visible()
    expect(page.get_by_label("Past it")).to_be_hidden()
    fill_in(page, {"Deadline per phase": 36, "Past it": "Claim the match"})
    with page.expect_request(lambda request: request.url.endswith("/api/v1/drafts")) as sent:
        press(page, "Save as a draft")
    assert '"deadline":{"remedy":"claim","phase_s":129600}' in sent.value.post_data
