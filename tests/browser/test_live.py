import re

from playwright.sync_api import expect

from tests.browser.staging import from_sheet
from tests.support.servers import threaded_server
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, SHOOT, sheet
from tests.support.table import DOLLS, blue, red, setup_sheet

MARKUP = "</script><img src=x onerror=alert(1)>"

# Headless Chromium never hides a tab.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def expect_to_show(page, match, by=None):
    expect(page.get_by_role("slider")).to_have_value(str(match.state(by)["seq"]))


def test_a_spectator_misses_and_repeats_nothing_when_cut_off_and_handed_to_a_new_server(visit, server, cable):
    declarations = sheet("hex-duel")["declarations"]
    match = from_sheet(server, "hex-duel", 2)
    cable.plug_into(server)
    page = visit(match.path, at=cable, expected=["net::ERR_"])
    page.get_by_label("Every event").check()
    match.declare(declarations[2])
    expect_to_show(page, match)

    cable.pull_out()
    expect(page.locator(".connection")).to_contain_text("Offline")
    for declaration in declarations[3:6]:
        match.declare(declaration)
    with threaded_server(server.database_url, clock=server.clock) as restarted:
        cable.plug_into(restarted)
        expect(page.locator(".connection")).to_have_text("Live")
        match.through(restarted).declare(declarations[6])
        expect_to_show(page, match)
        shown = page.locator(".commits [data-seq]").evaluate_all("lines => lines.map((l) => +l.dataset.seq)")
        cable.pull_out()
    assert shown == [event["seq"] for event in match.events()]


def test_a_hidden_tab_gives_up_its_connection_and_catches_up_when_it_is_seen(visit, server):
    match = from_sheet(server, "hex-duel", 1)
    page = visit(match.path)
    expect_to_show(page, match)
    with page.expect_event("requestfailed", lambda request: "/feed" in request.url):
        page.evaluate(SET_HIDDEN, True)
    match.declare(END_PHASE)

    page.evaluate(SET_HIDDEN, False)
    expect_to_show(page, match)
    expect(page.locator(".connection")).to_have_text("Live")

    # So does one that was opened in the background, and has never been seen.
    page.goto("about:blank")
    page.add_init_script(f"({SET_HIDDEN})(true)")
    with page.expect_event("requestfailed", lambda request: "/feed?after=0" in request.url):
        page.go_back()
    expect_to_show(page, match)


def test_news_leaves_a_spectator_who_has_scrubbed_back_where_they_are(visit, server):
    match = from_sheet(server, "hex-duel", 1)
    page = visit(f"{match.path}?seq=2")
    expect(page.get_by_role("slider")).to_have_value("2")
    head = match.declare(END_PHASE)["receipt"]["seq"]
    expect(page.locator(".position")).to_have_text(f"Event 2 of {head}")

    match.dispute(2, "ren")
    expect(page.locator(".line[open] summary")).to_contain_text("Disputed")
    page.get_by_role("button", name="Back to live").click()
    expect_to_show(page, match)


def test_a_delay_is_announced_and_a_token_lifts_it_without_staying_in_the_address(visit, server):
    match = server.create(DUEL, spectator_delay_s=360_000)
    match.declare(ADVANCE)
    page = visit(match.path)
    expect(page.locator(".connection")).to_contain_text("Delayed")
    expect_to_show(page, match)

    page.goto(f"{page.url}#token={match.tokens['aoi']}")
    expect(page.locator(".connection")).to_have_text("Live")
    expect_to_show(page, match, "aoi")
    assert match.tokens["aoi"] not in page.url


def test_a_spectator_is_told_when_the_match_is_made_private(visit, server):
    match = server.create(DUEL)
    page = visit(match.path, expected=["404"])
    expect(page.locator(".connection")).to_have_text("Live")
    match.set_private(True)
    expect(page.get_by_role("alert")).to_contain_text("no longer opens the match")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("private")


def test_the_referees_business_is_marked_and_what_people_type_stays_text(visit, server):
    players = [{**player, "name": MARKUP} for player in DUEL["players"]]
    units = [{**unit, "name": MARKUP, "abilities": ["at"]} for unit in DUEL["units"]]
    match = from_sheet(server, "hex-duel", 3, title=MARKUP, players=players, units=units)
    page = visit(match.path)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    before = match.state()["seq"]
    shot = match.declare(SHOOT | {"dice": [6, 6]})["events"]
    roll = next(event["seq"] for event in shot if event["type"] == "dice_rolled")
    dispute = match.dispute(roll, "aoi", MARKUP)["events"][0]["seq"]
    expect(page.locator(".match-heading")).to_contain_text("1 open dispute")

    match.rule(dispute=dispute, rewind_to=before, reason=MARKUP)
    match.declare({"type": "adjudicate", "unit": "wolf", "label": MARKUP})
    match.declare(SHOOT | {"dice": [6, 6], "waive": ["turn.action"]})
    expect_to_show(page, match)
    voided = page.locator(".commit.voided")
    expect(voided.locator(".badge")).to_have_text(["Voided", "Disputed: upheld"])
    flags = page.locator(".commit.flagged .badge").all_inner_texts()
    assert sorted(flags) == ["Adjudicated", "Dispute", "Rule waived", "Ruling"]
    expect(page.locator(".commit.flagged").first).to_contain_text(MARKUP)
    expect(page.locator(".card h3")).to_have_text([MARKUP, MARKUP])
    expect(page.locator(".card:has(.armor) .hit-points")).to_contain_text(["AT", "AT"])
    expect(page.locator("img")).to_have_count(0)


def test_the_scoreboard_of_a_tape_match_shows_who_is_where(visit, server):
    units = [
        {"id": "alice", "player": "aoi", "level": "deck", "abilities": ["flight"]},
        {"id": "dora", "player": "ren", "level": "deck"},
        {"id": "constructor", "player": "ren", "level": "surface"},
    ]
    match = server.create(
        scenario="doll-carrier-battle",
        board="tape",
        dice="table",
        first="red",
        players=DUEL["players"],
        units=units,
    )
    page = visit(f"{match.path}/scoreboard")
    expect(page.locator(".ship.red .name")).to_have_text("Alice")

    match.declare({"type": "move", "unit": "alice", "level": "air"})
    match.declare(END_PHASE)
    match.declare({"type": "fire_missile", "unit": "alice", "dice": [4]})
    expect(page.locator(".side-score.blue .figure")).to_have_text("91/99")
    expect(page.locator(".ship.blue .note")).to_have_text("−8")
    for place, name in {".air": "Alice", ".ship.blue": "Dora", ".surface": "Constructor"}.items():
        expect(page.locator(f"{place} .name")).to_have_text(name)

    server.clock.advance(7200)
    match.declare({"type": "concede", "side": "blue"})
    server.clock.advance(7200)
    match.dispute(2, "ren")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile("Time played2:"))


def test_the_cards_keep_up_when_one_unit_leaves_as_another_joins(visit, server):
    match = server.create(
        setup_sheet(DOLLS, *(red(name) for name in ("ash", "null")), blue("foe"), board="tape")
    )
    page = visit(match.path, phone=True)
    names = page.locator(".card h3")
    expect(names).to_have_text(["Ash", "Null", "Foe"])

    newcomer = {"type": "add_unit", "unit": {"id": "oak", "player": "red-1"}}
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "ash"}, newcomer])
    expect(names).to_have_text(["Null", "Oak", "Foe"])
    expect(page.get_by_role("link", name="Organise")).to_be_in_viewport(ratio=1)
